# Sourced by CI. Chooses the JDK, and fetches Maven if the machine's is missing or too old.
. .mvn/find-jdk.sh
[ -n "$jdk" ] || { echo "CI needs a JDK 25 or newer" >&2; exit 2; }
export JAVA_HOME="$jdk"

if ! mvn -B --version 2>/dev/null | grep -qE '^Apache Maven (3\.[1-9][0-9]|[4-9])\.'; then
  version=3.10.3
  maven=$(mktemp -d)
  trap 'rm -rf "$maven"' EXIT
  curl -fsSL "https://repo.maven.apache.org/maven2/org/apache/maven/apache-maven/$version/apache-maven-$version-bin.tar.gz" |
    tar -xz --strip-components=1 -C "$maven"
  PATH=$maven/bin:$PATH
fi
