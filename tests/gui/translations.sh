#!/usr/bin/env bash
# Each translation has its text's placeholders. With --whole, as for a release, each language also has every text and no
# other, and a guide with the same parts.
set -euo pipefail
cd "$(dirname "$0")/../../translations"
texts=$(mktemp)
trap 'rm -f "$texts"' EXIT
./texts.sh >"$texts"

# Prints each translation whose placeholders differ from its text's. {} counts as {0}, {1} and so on, in order.
wrong_placeholders() {
    msgattrib --translated --no-wrap "$1" | awk '
        function placeholders(text, found,    next_number, one) {
            delete found
            while (match(text, /[{][^{}]*[}]|%L?[0-9]|[{}]/)) {
                one = substr(text, RSTART, RLENGTH)
                text = substr(text, RSTART + RLENGTH)
                if (one ~ /^[{][:}]/) one = "{" next_number++ + 0 substr(one, 2)
                else if (one ~ /^[{]/) found["numbered"]
                found[one]
            }
            if (next_number && ("numbered" in found)) found["mixed"]
            delete found["numbered"]
        }
        function check(    one, wrong) {
            placeholders(english, wanted)
            placeholders(translation, got)
            for (one in wanted) if (!(one in got)) wrong = 1
            for (one in got) if (!(one in wanted)) wrong = 1
            if (wrong && english != "msgid \"\"") print english " -> " translation
        }
        /^"/ { if (inside == "msgid") english = english $0; else translation = translation $0; next }
        { if (inside ~ /^msgstr/) check(); inside = $1; translation = $0 }
        $1 == "msgid" { english = $0 }
        END { check() }'
}

# Headings, rows of tables and the ends of paragraphs.
outline() {
    sed -nE 's/^(#+|\||$).*/\1/p' "$1"
}

for catalogue in *.po; do
    code=${catalogue%.po}
    wrong_placeholders "$catalogue" | grep . && exit 1
    # Qt finds the rules for plurals by this line.
    grep -q "^\"X-Language: $code" "$catalogue"
    grep -q "{\"$code\", " ../gui/language.cpp
    [[ ${1:-} == --whole ]] || continue
    echo "Checking $code. After a change to the texts, run ./dev update translations and fill in what is empty."
    msgcmp "$catalogue" "$texts"
    msgcmp --use-untranslated "$texts" "$catalogue"
    diff <(outline ../docs/guide.md) <(outline "guide_$code.md")
done
