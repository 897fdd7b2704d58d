# shellcheck shell=sh
# What .ci/run and .ci/full share. A step is a function, and is known by its name.

export FERRY_WERROR=ON
began=$(date +%s)
outcomes=$(mktemp -d)
trap 'rm -rf "$outcomes"' EXIT
trap 'exit 1' HUP INT TERM

minutes_since() {
    elapsed=$(($(date +%s) - $1))
    printf '%d:%02d' $((elapsed / 60)) $((elapsed % 60))
}

# Runs each step, even after one has failed.
steps() {
    for step in "$@"; do
        echo "== $step"
        step_began=$(date +%s)
        # Outside any condition, which would switch `set -e` off within the step.
        set +e
        (
            set -e
            "step_$step"
        )
        status=$?
        set -e
        if [ "$status" = 0 ]; then outcome=passed; else outcome=FAILED; fi
        printf '== %-10s %s in %s\n' "$step" "$outcome" "$(minutes_since "$step_began")" |
            tee -a "$outcomes/all"
    done
}

# For a step that runs beside another: its output is held back, so that the two do not mix.
held_steps() {
    for held in "$@"; do
        steps "$held" >"$outcomes/$held.log" 2>&1
        cat "$outcomes/$held.log"
    done
}

# Takes every step that should have run, and fails unless each has passed.
sum_up() {
    echo
    cat "$outcomes/all"
    echo "== all took $(minutes_since "$began")"
    [ "$(grep -c ' passed in ' "$outcomes/all")" = $# ]
}

# Takes the known steps as one word, and then the names to check.
check_step_names() {
    known=$1
    shift
    for name in "$@"; do
        case " $known " in *" $name "*) continue ;; esac
        echo "There is no step '$name'. The steps are: $known" >&2
        exit 2
    done
}
