# shellcheck shell=bash
# What ./cudabeans and ./run-tests share: finding and installing tools, and building.
# All messages go to standard error, since standard output may belong to the user's program.

: "${checkout:?}"
launcher=$checkout/application/target/cudabeans/bin/cudabeans
build_record=$checkout/application/target/built
nvcc_record=$checkout/application/target/nvcc-found
missing_names=()
missing_packages=()
agreed=

fail() {
  echo "cudabeans: error: $*" >&2
  exit 1
}

have() {
  command -v "$1" >/dev/null
}

need() {
  missing_names+=("$1")
  missing_packages+=("${@:2}")
}

need_program() {
  have "$1" || need "$1" "$2"
}

# Exports JAVA_HOME for the first JDK of release 17 or later, without starting a JVM.
find_jdk() {
  local on_path='' home
  if have javac; then
    on_path=$(readlink -f "$(command -v javac)")
  fi
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/*; do
    if [[ -x $home/bin/javac && -r $home/release &&
      $(<"$home/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 17)); then
      export JAVA_HOME=$home
      return 0
    fi
  done
  return 1
}

need_build_tools() {
  # Which release the distribution has is known only once its lists are fetched.
  find_jdk || need "a JDK (17 or later)" JDK
  have mvn || need Maven maven
  need_program make make
  need_program g++ g++
}

need_java_windows() {
  if find_jdk && [[ ! -e $JAVA_HOME/lib/libawt_xawt.so &&
    $(readlink -f "$JAVA_HOME") =~ /java-([0-9]+)-openjdk ]]; then
    need "Java's support for windows" "openjdk-${BASH_REMATCH[1]}-jre"
  fi
}

jdk_package() {
  local release
  for release in 17 21 25; do
    if [[ $(LC_ALL=C apt-cache policy "openjdk-$release-jdk") =~ Candidate:\ [0-9] ]]; then
      echo "openjdk-$release-jdk"
      return
    fi
  done
  fail "This distribution has no JDK of release 17 or later; install one and set JAVA_HOME."
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    sudo "$@"
  fi
}

agree() {
  local answer
  if ((EUID != 0)) && [[ -z ${CI:-} ]]; then
    printf 'Install now? [Y/n] ' >&2
    read -r answer || answer=no
    [[ ${answer,,} =~ ^(y|yes)?[[:space:]]*$ ]] || return 1
  fi
  agreed=--yes
}

install_missing() {
  ((${#missing_names[@]})) || return 0
  local names
  names=$(printf '%s, ' "${missing_names[@]}")
  names=${names%, }
  echo "CudaBeans needs what this machine lacks: $names." >&2
  # Discovery is written in Java, so it can only run later; one answer covers both.
  if ! [[ $(nvcc --version 2>/dev/null) =~ release\ (1[2-9]|[2-9][0-9])\. ]]; then
    echo "It also needs nvcc, unless it then finds a CUDA toolkit of release 12 or later." >&2
  fi
  have apt-get || fail "Install $names with this system's package manager, then try again."
  ((EUID == 0)) || have sudo || fail "Ask an administrator to install $names: there is no sudo."
  agree || fail "Nothing was installed. Install $names, then try again."

  as_root apt-get -q update >&2 </dev/null || echo "Going on with the package lists at hand." >&2
  if [[ ${missing_packages[0]} == JDK ]]; then
    missing_packages[0]=$(jdk_package)
  fi
  if [[ " ${missing_packages[*]} " == *" openssh-server "* ]]; then
    # The tests start an sshd of their own. This is how Debian's is kept from serving the network.
    as_root install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run
  fi
  # The font is for machines without a desktop, where Java would have none to draw with.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -q install -y --no-install-recommends \
    "${missing_packages[@]}" fonts-dejavu-core >&2 </dev/null ||
    fail "apt-get could not install ${missing_packages[*]}."
  find_jdk || fail "No JDK of release 17 or later was found; install one and set JAVA_HOME."
}

# Folders count too: their time changes when a file is removed.
sources_changed() {
  [[ ! -x $launcher || ! -e $build_record ]] && return 0
  local sources=("$checkout"/pom.xml "$checkout"/*/pom.xml "$checkout"/*/src/main)
  [[ -n $(find "${sources[@]}" -newer "$build_record" -print -quit) ]]
}

# The record bears the time of the build's start, so an edit during the build is not missed.
run_maven() {
  local started status=0
  started=$(date +%s.%N)
  mvn --batch-mode --no-transfer-progress --file "$checkout/pom.xml" "$@" </dev/null || status=$?
  if ((status == 0)) && [[ -x $launcher ]]; then
    touch --date="@$started" "$build_record"
  fi
  return "$status"
}

build_if_changed() {
  sources_changed || return 0
  (
    flock 9
    sources_changed || exit 0
    echo "Building CudaBeans. The first time, this downloads NetBeans and takes a few minutes." >&2
    run_maven --quiet -Dmaven.test.skip=true clean package >&2 9<&- ||
      fail "The build of CudaBeans failed; Maven's messages are above."
  ) 9<"$checkout/pom.xml"
}

install_nvcc() {
  [[ -s $nvcc_record && -x $(<"$nvcc_record") ]] && return 0
  "$launcher" setup ${agreed:+"$agreed"} >"$nvcc_record"
}
