#!/usr/bin/env bash
# sign.sh FILE... signs each file in place, or does nothing if no way of signing is set. See docs/building.md.
set -euo pipefail
for file; do
    if [[ -n ${VRAMSCOPE_SIGN_COMMAND:-} ]]; then
        bash -c "$VRAMSCOPE_SIGN_COMMAND \"\$1\"" sign "$file"
    elif [[ -n ${VRAMSCOPE_SIGN_PFX:-} ]]; then
        password=$(mktemp)
        trap 'rm -f "$password"' EXIT
        printf '%s' "${VRAMSCOPE_SIGN_PASSWORD:-}" >"$password"
        osslsigncode sign -pkcs12 "$VRAMSCOPE_SIGN_PFX" -readpass "$password" -h sha256 -n VRAMscope \
            ${VRAMSCOPE_SIGN_TIMESTAMP_URL:+-ts "$VRAMSCOPE_SIGN_TIMESTAMP_URL"} -in "$file" -out "$file.signed"
        mv "$file.signed" "$file"
        rm "$password"
    fi
done
