# shellcheck shell=bash
# What the scripts in this folder share. They run in the project's folder, on Debian or Ubuntu.

# Install those of these Debian packages that are missing.
need() {
    if [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) != "$#" ]]; then
        local as_root=(env)
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}

# conda_forge FOLDER ARGUMENT...: make an environment there, unless there is one.
conda_forge() {
    [[ -d $1 ]] || micromamba create -qy --override-channels -c conda-forge -p "$@"
}

# wheels_into FOLDER ARGUMENT...: unpack another platform's wheels there, unless that has been done.
wheels_into() {
    [[ -d $1 ]] || pip install -q --no-compile --only-binary :all: --target "$@"
}

# cross_build FOLDER COMPILER SUFFIX ARGUMENT...: put the package there, with a core that setup.py
# has built, so that its flags are the ones on trial.
cross_build() {
    local folder=$1 compiler=$2 suffix=$3
    shift 3
    rm -rf "$folder"
    mkdir -p "$folder"
    tar -c --exclude '*.so' --exclude '*.pyd' perceptron setup.py pyproject.toml README.md |
        tar -xC "$folder"
    env -C "$folder" PERCEPTRON_REQUIRE_CORE=1 SETUPTOOLS_EXT_SUFFIX="$suffix" \
        CC="$compiler" LDSHARED="$compiler -shared" python setup.py -q build_ext --inplace "$@"
}
