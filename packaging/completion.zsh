#compdef ferry ferryd ferryctl
# The completions come from each program's --help, so they are always up to date.
local -a program=($words[1]) help

help=(${(f)"$($program --help 2>/dev/null)"})
# Each subcommand has its own help, and may have subcommands of its own.
while [[ $help[1] == *SUBCOMMAND ]] && (($#program + 1 < CURRENT)); do
    program+=("${words[$#program + 1]}")
    help=(${(f)"$($program --help 2>/dev/null)"})
done

if [[ $PREFIX == -* ]]; then
    compadd -- ${${${(M)help:#  --*}#  }%% *}
elif [[ $help[1] == *COMMAND && $words[CURRENT-1] != (backup|--data) ]]; then
    compadd -- ${${${(M)help:#  [a-z]*}#  }%% *}
else
    # Zsh treats a nonzero result as "no matches", and rings the bell.
    local result=1
    if [[ $words[CURRENT-1] == --scene || $help[1] == *SCENE* ]]; then
        compadd -- ${${(f)"$(ferryctl scenes 2>/dev/null)"}%% *} && result=0
    fi
    _files && result=0
    return result
fi
