#!/bin/bash
# The plugin with which sdm puts Zwergenstadt into a card image. See build_image.sh.
# sdm calls it in phase 0 with the image mounted at $SDMPT, and in the later phases from within the image.
set -euo pipefail
readonly COPY=/usr/local/src/zwergenstadt
phase=$1 settings=${2:-}

case $phase in
0)
    mkdir -p "${SDMPT?}$COPY"
    tar -C "$SDMPT$COPY" --extract --no-same-owner --file "${settings#source=}"
    ;;
post-install)
    # sdm upgrades packages between phase 1 and this one, so only now does the installer try what is shipped.
    # The source stays on the card, as the licence asks.
    "$COPY/install.sh" --image
    ;;
esac
