#!/usr/bin/env bash
# Prints every text of the window and its reports, as a gettext template.
set -euo pipefail
cd "$(dirname "$0")/.."
grep -rlE '\b(tr|say|sayFor|phrase|readingText)\(' engine gui --exclude-dir=library --exclude=fleet_text.cpp | LC_ALL=C sort |
    xgettext --files-from=- --output=- --from-code=UTF-8 --no-wrap --add-location=file --add-comments=Translators --keyword \
        --keyword={tr,say,phrase,sayFor:2\,3,readingText:2} | sed -E '/^(#, |"(POT-|Report-))/d'
