#!/usr/bin/env zsh
# Presses Tab in a real bash and a real zsh, and checks the arguments that the tool would then get.
# Usage: completion.zsh PREFIX, where Flickbook is installed.
set -eu
zmodload zsh/zpty
export SHARE=${1:A}/share HOME=$(mktemp -d) TERM=dumb
trap 'rm -r $HOME' EXIT
cd $HOME
mkdir 'my art' frames
touch "my art/it's a hero.png" frame.png

# Each pair is what is typed after `flickbook`, and the arguments that result.
cases=(
    'fra\t' '<frame-data>'
    'help unp\t' '<help><unpack>'
    '--completion z\t' '<--completion><zsh>'
    'pack --pow\t' '<pack><--power-of-two>'
    'trace --pow\t' '<trace><--pow>'
    'info --conf\t' '<info><--confined>'
    'pack a --format ph\t' '<pack><a><--format><phaser>'
    'retro a --machine=n\t' '<retro><a><--machine=nes>'
    'retro a --sprites 8x1\t' '<retro><a><--sprites><8x16>'
    'info my\t\t' "<info><my art/it's a hero.png>"
    'info "my art/i\t' "<info><my art/it's a hero.png>"
    'render a --output=my\t\t' "<render><a><--output=my art/it's a hero.png>"
    'unpack a -o fra\tx' '<unpack><a><-o><frames/x>'
    'info --prefix my\t' '<info><--prefix><my>'
)

# Runs a line in the shell, and leaves what `flickbook` printed in `got`.
enter() {
    zpty -w shell "flickbook $1"
    zpty -r shell got '*GOT*END*'
    got=${${got##*GOT}%END*}
}

check() {
    zpty shell $1
    zpty -w shell 'flickbook() { printf G%s OT; printf "<%s>" "$@"; echo E""ND; }; '$2
    enter ready
    for typed wanted in $cases; do
        enter ${typed//'\t'/$'\t'}
        if [[ $got != $wanted ]]; then
            print -ru2 -- "$1: '$typed' gave $got, not $wanted"
            exit 1
        fi
    done
    zpty -d shell
}

check 'bash --norc -i' '. "$SHARE/bash-completion/completions/flickbook"'
check 'zsh -f -i' 'fpath+=($SHARE/zsh/site-functions); autoload compinit; compinit -uD'
check 'zsh -f -i' 'autoload compinit; compinit -uD; . $SHARE/zsh/site-functions/_flickbook'
