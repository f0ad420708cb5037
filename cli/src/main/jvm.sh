# How to start the JVM for a command. The launchers of the checkout and of the archive source this,
# with the command's arguments as their own, after setting:
#   java, java_version  the program, and its feature release
#   jars                the directory of the jars
#   rehearsal           the directory of the shaders that Rehearsal runs
# It sets flags; and command, vectors and brief, which say what kind of job this is.

flags='-Xlog:disable -XX:-UsePerfData --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow'
if [ "$java_version" -eq 25 ]; then
  # LWJGL's classes for Java 25 take 0.2 s longer to start than its older ones.
  flags="$flags -Djdk.util.jar.version=17"
fi

# A brief job ends before optimising any method, or inlining much, could repay the work.
brief_flags="$flags -XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.5"
brief_flags="$brief_flags -XX:C1MaxInlineSize=10 -XX:C1MaxInlineLevel=2"
# Nor would it repay generating code for picocli's reflection.
brief_flags="$brief_flags -Djdk.reflect.useNativeAccessorOnly=true"

# The JVM can keep the classes of a rehearsal loaded and linked. This writes them whole to the file
# that the argument names; an empty one marks a failure.
rehearse() {
  # shellcheck disable=SC2086 # It is a list of flags.
  (cd "${1%/*}" && "$java" $brief_flags "-XX:AOTCacheOutput=new-$$.aot" \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining \
    -cp "$jars/*" dev.spirvana.cli.Rehearsal "$rehearsal") \
    </dev/null >/dev/null 2>&1 && [ -f "${1%/*}/new-$$.aot" ] || : >"${1%/*}/new-$$.aot"
  mv -f "${1%/*}/new-$$.aot" "$1"
}

# The Vector API costs start-up time and a warning that the JVM does not let us silence, so the
# commands that run one invocation go without it.
case ${1-} in
  render | amber | check) command=$1 vectors=yes ;;
  run | inspect | explain | debug | dap) command=$1 vectors='' ;;
  '' | help | --help | -h | --version | -V | completion) command=help vectors='' ;;
  *) command=other vectors='' ;;
esac
case " $* " in
  *' --help '* | *' -h '*) command=help vectors='' ;;
  *' --groups'* | *[' =']'jit '*) vectors=yes ;;
esac

# A workgroup, the interpreter alone or a raised limit can make one run long.
case $command,$vectors,$* in
  *--max-iterations* | *[' =']interpreter* | *.comp*) brief='' ;;
  run,,* | inspect,,* | help,,*) brief=yes flags=$brief_flags ;;
  *) brief='' ;;
esac

if [ -n "$vectors" ]; then
  # Kernels check their own accesses, so the Vector API need not check them again.
  flags="$flags --add-modules=jdk.incubator.vector -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0"
fi
