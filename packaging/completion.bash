# shellcheck shell=bash
# Completion for ferry, ferryd and ferryctl. It reads their --help, so it is always up to date.

_ferry_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@")
}

_ferry_offer_scenes() {
    _ferry_offer -W "$(ferryctl scenes 2>/dev/null | cut -d ' ' -f 1)" -- "$1"
    _ferry_offer -f -- "$1"
}

# Offers the commands that a help text lists, or the argument that follows one of those commands.
_ferry_offer_commands() {
    local operand
    operand=$(awk -v command="$3" '/^  [a-z]/ && $1 == command { print $2 }' <<<"$1")
    case $operand in
    FILE) _ferry_offer -f -- "$2" ;;
    '') _ferry_offer -W "$(sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$1")" -- "$2" ;;
    esac
}

_ferry() {
    local program=("$1") word=$2 before=$3
    COMPREPLY=()
    # Bash splits --flag=value into three words.
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=

    local help value depth
    help=$("$1" --help 2>/dev/null)
    # Each subcommand has its own help, and may have subcommands of its own.
    for ((depth = 1; depth < COMP_CWORD; depth++)); do
        [[ ${help%%$'\n'*} == *SUBCOMMAND ]] || break
        program+=("${COMP_WORDS[depth]}")
        help=$("${program[@]}" --help 2>/dev/null)
    done
    value=$(awk -v flag="$before" '$1 == flag && /^  --[a-z-]+ [^ ]/ { print $2 }' <<<"$help")
    case $value in
    DIR) _ferry_offer -d -- "$word" ;;
    FILE*) _ferry_offer -f -- "$word" ;;
    SCENE) _ferry_offer_scenes "$word" ;;
    *'|'*) _ferry_offer -W "${value//|/ }" -- "$word" ;;
    '')
        if [[ $word != -* && ${help%%$'\n'*} == *SCENE* ]]; then
            _ferry_offer_scenes "$word"
        elif [[ $word != -* && ${help%%$'\n'*} == *COMMAND ]]; then
            _ferry_offer_commands "$help" "$word" "$before"
        elif [[ $word != -* && ${help%%$'\n'*} == *FILE* ]]; then
            _ferry_offer -f -- "$word"
        else
            _ferry_offer -W "$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")" -- "$word"
        fi
        ;;
    esac
}

complete -o filenames -F _ferry ferry ferryd ferryctl
