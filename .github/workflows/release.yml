name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  packages:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # `./dev package any` tries its archives in a bare system, for which it needs unshare and chroot.
      options: --privileged
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/vramscope
          key: qt-${{ hashFiles('installer/windows/build-qt.sh', 'installer/windows/mingw-x64.cmake') }}
      - name: Test and package
        env:
          CERTIFICATE: ${{ secrets.SIGN_PFX_BASE64 }}
          VRAMSCOPE_SIGN_COMMAND: ${{ secrets.SIGN_COMMAND }}
          VRAMSCOPE_SIGN_PASSWORD: ${{ secrets.SIGN_PASSWORD }}
          VRAMSCOPE_SIGN_TIMESTAMP_URL: ${{ vars.SIGN_TIMESTAMP_URL }}
        run: |
          if [ -n "$CERTIFICATE" ]; then
            export VRAMSCOPE_SIGN_PFX="$RUNNER_TEMP/certificate.pfx"
            echo "$CERTIFICATE" | base64 --decode >"$VRAMSCOPE_SIGN_PFX"
          fi
          bash .ci/run
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Make the archives for any Linux
        run: ./dev package any
      - name: Draft the release
        shell: bash
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          test "v$(cat build/version.txt)" = "$GITHUB_REF_NAME"
          version=${GITHUB_REF_NAME#v}
          setup=VRAMscope-$version-x64-setup.exe
          installer/windows/winget.sh "build/dist/$setup" "$version" \
            "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME/$setup" build/dist
          apt-get -qq -y install gh ca-certificates
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes build/dist/*

  msvc:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - name: Build
        shell: bash
        run: |
          export VCPKG_ROOT="$VCPKG_INSTALLATION_ROOT"
          cmake --preset windows-msvc
          cmake --build --preset windows-msvc
          build/windows-msvc/bin/vramscope-cli.exe --version
      - name: Open the window
        shell: pwsh
        run: |
          $window = Start-Process build/windows-msvc/bin/vramscope.exe -PassThru
          Start-Sleep 20
          $title = (Get-Process -Id $window.Id).MainWindowTitle
          Stop-Process -Id $window.Id
          if ($title -notmatch '^(.* - )?VRAMscope$') { throw "The window did not open: '$title'" }
