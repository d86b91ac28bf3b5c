#!/usr/bin/env bash
# winget.sh SETUP_EXE VERSION URL FOLDER writes the manifest for winget; URL is where the installer is published.
set -euo pipefail
mkdir -p "$4"

# part FILE_SUFFIX TYPE VERSION FOLDER, with the part's own lines on standard input
part() {
    {
        printf 'PackageIdentifier: VRAMscope.VRAMscope\nPackageVersion: %s\n' "$3"
        cat
        printf 'ManifestType: %s\nManifestVersion: 1.6.0\n' "$2"
    } >"$4/VRAMscope.VRAMscope$1.yaml"
}

part '' version "$2" "$4" <<<'DefaultLocale: en-US'
part .locale.en-US defaultLocale "$2" "$4" <<YAML
PackageLocale: en-US
Publisher: The VRAMscope authors
PackageName: VRAMscope
License: GPL-3.0-or-later
ShortDescription: Tests a graphics card's memory.
YAML
part .installer installer "$2" "$4" <<YAML
MinimumOSVersion: 10.0.18362.0
InstallerType: nullsoft
Scope: user
Installers:
  - Architecture: x64
    InstallerUrl: $3
    InstallerSha256: $(sha256sum <"$1" | cut -d ' ' -f 1)
YAML
