; Installs for the current user, so it needs no administrator and never meets the MSI, which installs for all users.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!include LogicLib.nsh
!include Sections.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\VRAMscope"
Name "VRAMscope"
BrandingText "VRAMscope ${VERSION}"
OutFile "${OUTPUT}"
!uninstfinalize '"${SIGN}" "%1"' = 0
InstallDir "$LOCALAPPDATA\Programs\VRAMscope"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "VRAMscope"
VIAddVersionKey "FileDescription" "VRAMscope installer"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "The VRAMscope authors"

!define MUI_ICON "../../resources/vramscope.ico"
!define MUI_UNICON "../../resources/vramscope.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "welcome.bmp"
!define MUI_HEADERIMAGE
!define MUI_HEADERIMAGE_RIGHT
!define MUI_HEADERIMAGE_BITMAP "header.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_LICENSEPAGE_TEXT_BOTTOM "$(FreeSoftware)"
!define MUI_LICENSEPAGE_BUTTON "$(^NextBtn)"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\vramscope.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_LICENSE "../../gui/LICENSE"
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RefuseManagedFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include /CHARSET=UTF8 languages.nsh

; A running program's file cannot be opened for writing. It may be hours into a test, so it is never killed.
!macro WaitUntilClosed file
    ${DoWhile} ${FileExists} "${file}"
        ClearErrors
        FileOpen $0 "${file}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(CloseIt)" /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Abort "$(NothingChanged)"
        ${EndIf}
    ${Loop}
!macroend

!macro RequireClosed folder
    !insertmacro WaitUntilClosed "${folder}\vramscope.exe"
    !insertmacro WaitUntilClosed "${folder}\vramscope-cli.exe"
!macroend

Function RefuseManagedFolder
    ${If} ${FileExists} "$INSTDIR\managed.txt"
    ${OrIf} $INSTDIR == "$PROGRAMFILES64\VRAMscope"
        MessageBox MB_OK|MB_ICONEXCLAMATION "$(ReservedFolder)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section "VRAMscope"
    SectionIn RO
    Call RefuseManagedFolder
    !insertmacro RequireClosed $INSTDIR

    ; Only the old version's own uninstaller knows all of its files.
    ReadRegStr $1 HKCU "${UNINSTALL_KEY}" "InstallLocation"
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
        !insertmacro RequireClosed $1
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir $1
    ${EndIf}

    SetOutPath $INSTDIR
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\VRAMscope.lnk" "$INSTDIR\vramscope.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "VRAMscope"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\vramscope.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The VRAMscope authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

Section /o "$(DesktopShortcut)" DesktopShortcut
    CreateShortcut "$DESKTOP\VRAMscope.lnk" "$INSTDIR\vramscope.exe"
SectionEnd

Function .onInit
    ${If} ${FileExists} "$DESKTOP\VRAMscope.lnk"
        !insertmacro SelectSection ${DesktopShortcut}
    ${EndIf}
FunctionEnd

Section "Uninstall"
    !insertmacro RequireClosed $INSTDIR
    !include "${REMOVE}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\VRAMscope.lnk"
    Delete "$DESKTOP\VRAMscope.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
