; package.py gives Version, Folder and Icon.
; The reader's data is in %LOCALAPPDATA%\glossline, which nothing here touches.

[Setup]
; An upgrade finds the earlier installation by this, so it must never change.
AppId={{3F3357D3-0FE1-4ACC-989C-D2075BC9D15D}
AppName=Glossline
AppVersion={#Version}
DefaultDirName={autopf}\Glossline
; For this user alone, so that a pupil needs no administrator. /ALLUSERS installs it for everyone.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=commandline
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
DisableDirPage=yes
DisableProgramGroupPage=yes
ChangesAssociations=yes
ChangesEnvironment=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\glossline-window.exe
Compression=lzma2/max
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktop; Description: "Put Glossline on the desktop"

[InstallDelete]
; Libraries left by an earlier version could be loaded by this one.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Folder}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Glossline"; Filename: "{app}\glossline-window.exe"
Name: "{autodesktop}\Glossline"; Filename: "{app}\glossline-window.exe"; Tasks: desktop
Name: "{app}\Licences"; Filename: "{app}\_internal\licences"

[Registry]
Root: HKA; Subkey: "Software\Classes\.epub\OpenWithProgids"; ValueType: string; ValueName: "Glossline.Book"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\Glossline.Book"; ValueType: string; ValueData: "EPUB book"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Glossline.Book\Application"; ValueType: string; ValueName: "ApplicationName"; ValueData: "Glossline"
Root: HKA; Subkey: "Software\Classes\Glossline.Book\DefaultIcon"; ValueType: string; ValueData: "{app}\glossline-window.exe,0"
Root: HKA; Subkey: "Software\Classes\Glossline.Book\shell\open\command"; ValueType: string; ValueData: """{app}\glossline-window.exe"" ""%1"""

[Run]
Filename: "{app}\glossline-window.exe"; Description: "Open Glossline"; Flags: nowait postinstall skipifsilent

[Code]
// Keeps the folder on PATH while Glossline is installed, so that the commands work in a terminal.
procedure SetOnPath(Wanted: Boolean);
var
  Root: Integer;
  Key, Path, Entry: String;
begin
  Root := HKEY_CURRENT_USER;
  Key := 'Environment';
  if IsAdminInstallMode then
  begin
    Root := HKEY_LOCAL_MACHINE;
    Key := 'SYSTEM\CurrentControlSet\Control\Session Manager\Environment';
  end;
  Path := '';
  if RegValueExists(Root, Key, 'Path') and not RegQueryStringValue(Root, Key, 'Path', Path) then
    Exit;
  Entry := ';' + ExpandConstant('{app}');
  Path := Path + ';';
  StringChangeEx(Path, Entry + ';', ';', True);
  Delete(Path, Length(Path), 1);
  if Wanted then
    Path := Path + Entry;
  RegWriteExpandStringValue(Root, Key, 'Path', Path);
end;

procedure CurStepChanged(CurStep: TSetupStep);
begin
  if CurStep = ssPostInstall then
    SetOnPath(True);
end;

procedure CurUninstallStepChanged(CurUninstallStep: TUninstallStep);
begin
  if CurUninstallStep = usPostUninstall then
    SetOnPath(False);
end;
