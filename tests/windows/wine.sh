#!/usr/bin/env bash
# wine.sh BUILD DIST [STEP...] tries the Windows binaries and packages under Wine. It needs an X display.
set -euo pipefail
build=$(realpath "$1")
dist=$(realpath "$2")
source=$(realpath "$(dirname "$0")/../..")
stage=$build/stage
name=$dist/VRAMscope-$(<"$build/version.txt")-x64
scratch=$(mktemp -d)
export LC_ALL=C.UTF-8 WINEPREFIX=$scratch/wine WINEARCH=win64 WINEDEBUG=-all \
    WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
trap 'wineserver -k; wineserver -w; rm -rf "$scratch"' EXIT
# The window's title holds its verdict, so it tells a lost key from a wrong result.
trap 'echo "FAILED at lines $LINENO ${BASH_LINENO[*]}: $BASH_COMMAND"; tail -n 30 out
    xdotool search --onlyvisible --name . getwindowname %@' ERR
set -E
cd "$scratch"
touch out

c=$WINEPREFIX/drive_c
data=$c/users/$(id -un)/AppData/Local/VRAMscope
user_folder="$c/Мои программы 测试/VRAMscope"
machine_folder="$c/Program Files/VRAMscope"
entry='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\VRAMscope'

# exits CODE PROGRAM ARGUMENTS...
exits() {
    local got=0
    timeout 600 wine "${@:2}" >out 2>&1 </dev/null || got=$?
    [[ $got == "$1" ]]
}

eventually() {
    for _ in {1..600}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.2
    done
    false
}

# Through cmd, since NSIS wants /D unquoted even when it has spaces.
setup() {
    cp "$2" setup.exe
    exits "$1" cmd /c setup.exe /S "${@:3}"
}

check_installation() {
    diff -r -x uninstall.exe -x managed.txt "$stage" "$1"
    exits 0 "$1/vramscope-cli.exe" --preset quick 2 1 --html 'отчёт 测试.html'
    grep -q 'Partial pass' 'отчёт 测试.html'
    exits 1 "$1/vramscope-cli.exe" --preset quick 2 1 --simulate stuck-bit
    mkdir -p "$WINEPREFIX/dosdevices/unc/nas/share"
    exits 0 "$1/vramscope-cli.exe" --tests hashed 1 1 --html '\\nas\share\r.html'
    rm "$WINEPREFIX/dosdevices/unc/nas/share/r.html"
}

shortcuts() {
    find "$c" -name 'VRAMscope*.lnk' | wc -l
}

press_in() {
    eventually xdotool search --onlyvisible --name "$1"
    sleep 1
    eventually xdotool search --onlyvisible --name "$1" windowfocus --sync "${@:2}"
}

test_files() {
    (cd "$dist" && sha256sum --check --quiet SHA256SUMS)
    [[ -z $(find "$name"* -size +14648k) ]]
    unzip -q "$name-portable.zip"
    diff -r "$stage" VRAMscope
    local windows_own='advapi32|authz|cfgmgr32|comdlg32|d3d9|d3d11|dwmapi|dwrite|dxgi|gdi32|imm32|kernel32|mpr|msvcrt|netapi32'
    windows_own+='|ole32|oleaut32|pdh|setupapi|shcore|shell32|shlwapi|user32|userenv|uxtheme|version|winmm|winspool|ws2_32|wtsapi32|api-ms-win-.*'
    find "$stage" \( -name '*.exe' -o -name '*.dll' \) -exec x86_64-w64-mingw32-objdump -p {} + |
        sed -n 's/.*DLL Name: //p' | sort -u >imports
    grep -q Qt6Core imports
    while read -r dll; do
        [[ -e $stage/$dll || ${dll,,} =~ ^($windows_own)\.(dll|drv)$ ]]
    done <imports
    x86_64-w64-mingw32-objdump -p "$stage/vramscope.exe" | grep 'Subsystem.*Windows GUI' >/dev/null
    grep -aq PerMonitorV2 "$stage/vramscope.exe"
}

# The detection tests and the batches of drawn cards are slow, and nothing in them depends on the system.
test_engine() {
    WINEPATH=$stage exits 0 "$build/bin/vramscope-tests.exe" --gtest_filter='-Detection.*:Drawn/*'
    tail -n 2 out
}

# An older version, with a file that the new one lacks. It is signed, to try that step too.
make_old_packages() {
    mkdir old
    cp "$stage/vramscope-cli.exe" old
    cp "$stage/vramscope-cli.exe" old/vramscope.exe
    cp "$stage/libwinpthread-1.dll" old
    echo obsolete >old/obsolete.txt
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -keyout key.pem -out certificate.pem 2>out
    openssl pkcs12 -export -inkey key.pem -in certificate.pem -passout pass:secret -out test.pfx
    VRAMSCOPE_SIGN_PFX=$scratch/test.pfx VRAMSCOPE_SIGN_PASSWORD=secret VRAMSCOPE_SIGN_TIMESTAMP_URL='' \
        "$source/installer/windows/package.sh" old 0.0.1 old-dist >out
    osslsigncode verify -CAfile certificate.pem -in old-dist/*-setup.exe >out
    unzip -qj old-dist/*.zip '*.dll' -d signed
    osslsigncode verify -CAfile certificate.pem -in signed/*.dll >out
    VRAMSCOPE_SIGN_COMMAND='cp -t signed' "$source/installer/windows/sign.sh" certificate.pem
    [[ -e signed/certificate.pem ]]
}

test_installing_and_upgrading() {
    setup 0 old-dist/*-setup.exe '/D=C:\Мои' программы '测试\VRAMscope'
    exits 0 msiexec /qn /i old-dist/*.msi
    osslsigncode verify -CAfile certificate.pem -in "$user_folder/uninstall.exe" >out
    [[ -e $user_folder/obsolete.txt && -e $machine_folder/obsolete.txt ]]
    setup 0 "$name-setup.exe"
    exits 0 msiexec /qn /i "$name.msi"
    setup 2 "$name-setup.exe" '/D=C:\Program' 'Files\VRAMscope'
    check_installation "$user_folder"
    check_installation "$machine_folder"
    [[ $(shortcuts) == 2 ]]
    exits 0 uninstaller --list
    [[ $(grep -c VRAMscope out) == 2 ]]
}

test_window() {
    local reports="$c/Отчёты 测试"
    mkdir "$reports"
    printf '[General]\npreset=classic\nsize=1M\nreport_folder=C:/Отчёты 测试\n' >"$data/settings.ini"
    wine "$user_folder/vramscope.exe" >window.log 2>&1 &
    eventually xdotool search --onlyvisible --name '^VRAMscope$'
    setup 2 "$name-setup.exe"
    press_in '^VRAMscope$' key alt+s
    for suffix in html csv; do
        press_in '^Partial pass' key ctrl+s
        press_in '^Save as' key End
        [[ $suffix == html ]] || xdotool key Tab Down shift+Tab
        # This makes a valid name only if what is offered is a name, and no path.
        xdotool key Home type r-
        xdotool key Return
        eventually compgen -G "$reports/r-VRAMscope-*.$suffix"
    done
    grep -q 'Partial pass' "$reports"/r-*.html
    grep -q '^50,modulo-20,0,' "$reports"/r-*.csv
    press_in '^Partial pass' key ctrl+q
    wait $!
}

workers() {
    pgrep -f '[-]-worker-of-vramscope'
}

no_workers() {
    ! workers
}

start_a_long_run() {
    press_in "$1" key alt+s
    eventually xdotool search --onlyvisible --name '^Testing'
}

# Wine turns the signal into an unhandled exception, as a bad driver would cause. PoCL's compiler swallows the first.
crash_the_worker() {
    pkill -ABRT -f '[-]-worker-of-vramscope'
    sleep 1
    no_workers
}

test_a_driver_crash() {
    printf '[General]\npreset=thorough\nsize=1M\n' >"$data/settings.ini"
    exits 0 reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f
    wine "$user_folder/vramscope.exe" >window.log 2>&1 &
    start_a_long_run '^VRAMscope$'
    eventually crash_the_worker
    start_a_long_run '^Device or driver failed'
    workers >out
    kill -KILL $!
    eventually no_workers

    # The next start shows the run that was cut short, and later ones do not.
    wine "$user_folder/vramscope.exe" >window.log 2>&1 &
    press_in '^No result: the run was cut short' key ctrl+q
    wait $!
}

starts_without_a_driver() {
    exits 2 "$user_folder/vramscope-cli.exe"
    grep -q 'nvidia.com' out
    wine "$user_folder/vramscope.exe" >window.log 2>&1 &
    press_in '^No graphics driver' key F5
    press_in '^No graphics driver' key ctrl+q
    wait $!
}

test_no_driver() {
    mkdir none
    WINEDLLOVERRIDES+=';opencl=d' starts_without_a_driver
    OCL_ICD_VENDORS=$scratch/none starts_without_a_driver
}

test_uninstalling() {
    echo mine >"$user_folder/mine.txt"
    exits 0 "$user_folder/uninstall.exe" /S
    wineserver -w
    [[ $(ls "$user_folder") == mine.txt ]]
    exits 1 reg query "$entry"
    check_installation "$machine_folder"

    rm -r "$user_folder"
    setup 0 "$name-setup.exe"
    exits 0 msiexec /qn /x "$name.msi"
    [[ ! -e $machine_folder ]]
    local default_folder=$data/../Programs/VRAMscope
    check_installation "$default_folder"
    exits 0 "$default_folder/uninstall.exe" /S
    wineserver -w
    exits 0 uninstaller --list
    find "$c/Program Files" "$c/ProgramData" "$c/users" -ipath '*vramscope*' -not -path "$data*" >>out
    [[ $(<out) != *VRAMscope* ]]
    [[ -n $(ls "$data/journals") && -e $data/settings.ini ]]
}

wineboot --init >out 2>&1
wine winecfg -v win10 >out 2>&1
steps=("${@:3}")
((${#steps[@]} > 0)) ||
    steps=(test_files test_engine make_old_packages test_installing_and_upgrading test_window test_a_driver_crash
        test_no_driver test_uninstalling)
for step in "${steps[@]}"; do
    echo "Wine: $step"
    "$step"
done
echo "All Windows checks passed under Wine."
