# shellcheck shell=bash disable=SC2034
# Helpers for proofs that run in sandbox.sh.
readonly COPY=/srv/zwergenstadt DATA=/var/lib/zwergenstadt CURRENT=/opt/zwergenstadt/current
REPOSITORY=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

expect() {
    local claim=$1
    shift
    "$@" || { echo "NOT SO: $claim" >&2 && exit 1; }
    echo "ok: $claim"
}

fails() { ! "$@"; }

run_steps() {
    local step began
    for step; do
        began=$SECONDS
        "step_$step"
        echo "=== $step passed in $((SECONDS - began)) s"
    done
}

# The arguments are the command that enters the sandbox.
copy_working_tree() {
    git -C "$REPOSITORY" ls-files -z --cached --others --exclude-standard |
        tar -C "$REPOSITORY" --create --null --ignore-failed-read --files-from - |
        "$@" sh -c "rm -rf $COPY && mkdir -p $COPY && tar -C $COPY --extract --no-same-owner"
}
