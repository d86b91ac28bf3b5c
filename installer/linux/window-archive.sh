#!/usr/bin/env bash
# window-archive.sh BUILD OUTPUT packs both programs with Qt and its libraries, to run from any folder.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
name=VRAMscope-$(<"$1/version.txt")-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
folder=$work/$name
mkdir -p "$folder"/{lib/platforms,licences} "$2"

cp "$1"/bin/vramscope{,-cli} "$folder"
cp "$(qtpaths6 --plugin-dir)/platforms/libqxcb.so" "$folder/lib/platforms"
printf '[Paths]\nPlugins = lib\n' >"$folder/qt.conf"
cp "$source/LICENSE" "$folder/licences/VRAMscope.txt"
cp /usr/share/common-licenses/{GPL-3,LGPL-3} "$folder/licences"

# Graphics drivers load the system's own copies of these, and fail with older ones.
systems_own='/(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|z|zstd|expat|X11|xcb))\.so'
ldd "$folder/vramscope" "$folder/lib/platforms/libqxcb.so" | awk '$3 ~ /^\// {print $3}' | sort -u |
    grep -Ev "$systems_own" | while read -r library; do
    cp -L "$library" "$folder/lib"
    package=$(dpkg-query -S "*/$(basename "$library")" | sed -n '1s/:.*//p')
    cp "/usr/share/doc/$package/copyright" "$folder/licences/$package.txt"
done
strip "$folder"/vramscope{,-cli}
patchelf --set-rpath "\$ORIGIN/lib" "$folder/vramscope"
patchelf --set-rpath "\$ORIGIN:\$ORIGIN/.." "$folder"/lib/*.so* "$folder"/lib/platforms/*
tar -C "$work" -czf "$2/$name.tar.gz" "$name"
