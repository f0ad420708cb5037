# Sourced by the launcher and by CI. Sets jdk and jdk_version to the newest JDK 25+, or to the one
# in SPIRVANA_JAVA_HOME; jdk is empty if there is none. Reads release files and starts no JVM.
jdk=''
jdk_version=24

consider_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 0
  while IFS='="' read -r key _ value _; do
    if [ "$key" = JAVA_VERSION ] && [ "${value%%[!0-9]*}" -gt "$jdk_version" ]; then
      jdk=$1
      jdk_version=${value%%[!0-9]*}
    fi
  done <"$1/release"
}

if [ -n "${SPIRVANA_JAVA_HOME-}" ]; then
  consider_jdk "$SPIRVANA_JAVA_HOME"
else
  for home in "${JAVA_HOME-}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/*; do
    consider_jdk "$home"
  done
  if javac=$(command -v javac); then
    [ -n "$jdk" ] || javac=$(readlink -f "$javac")
    consider_jdk "${javac%/bin/javac}"
  fi
fi
