; Installs for one user, so that it needs no administrator. scripts/windows defines VERSION, FILES, REMOVALS and INSTALLER.
Target amd64-unicode
ManifestDPIAware true
ManifestSupportedOS Win10
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Vedette"

Name Vedette
BrandingText "Vedette ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Vedette"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Vedette
VIAddVersionKey FileDescription "Vedette's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Vedette project"

!define MUI_ICON vedette.ico
!define MUI_UNICON vedette.ico
!define MUI_WELCOMEPAGE_TEXT "Vedette watches a wargames table through a camera and does the measuring.$\n$\n\
  It is installed for you alone, and needs no administrator. Your games will be kept in the folder Vedette, in Documents."
!define MUI_FINISHPAGE_TEXT "Vedette is in the Start menu and on the desktop, and its manual in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Vedette.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Start Vedette now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Vedette will be removed. Your games, in Documents, and its settings are left as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro AwaitEndOf program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Vedette is running. Quit it, then press Retry." /SD IDCANCEL IDRETRY +2
    Abort "Vedette is running, so nothing was changed."
  ${Loop}
!macroend

Function .onInit
  ; 18362 is version 1903, the first that lets a program work in UTF-8.
  ${IfNot} ${AtLeastBuild} 18362
    MessageBox MB_ICONSTOP "Vedette needs Windows 10 of May 2019 or later, or Windows 11. Run Windows Update." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro AwaitEndOf Vedette.exe
  !insertmacro AwaitEndOf bin\vedette.exe
  ; An earlier version knows best which files are its own.
  ${If} ${FileExists} "$INSTDIR\Uninstall.exe"
    ExecWait '"$INSTDIR\Uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath $INSTDIR
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  CreateShortcut "$SMPROGRAMS\Vedette.lnk" "$INSTDIR\Vedette.exe"
  CreateShortcut "$SMPROGRAMS\Vedette manual.lnk" "$INSTDIR\manual\index.html"
  CreateShortcut "$DESKTOP\Vedette.lnk" "$INSTDIR\Vedette.exe"

  WriteRegStr HKCU "${LISTING}" DisplayName Vedette
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Vedette.exe"
  WriteRegStr HKCU "${LISTING}" Publisher "The Vedette project"
  WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro AwaitEndOf Vedette.exe
  !insertmacro AwaitEndOf bin\vedette.exe
  ; File by file, so that whatever a player has put among them stays.
  !include "${REMOVALS}"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Vedette.lnk"
  Delete "$SMPROGRAMS\Vedette manual.lnk"
  Delete "$DESKTOP\Vedette.lnk"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
