"""Files that run something when they are opened, by their extensions. Model-written."""

from urlcrack.text.vocabulary import Vocabulary


class FileKind(Vocabulary):
    PROGRAM = "a program"
    SCRIPT = "a script"
    INSTALLER = "an installer"
    SHORTCUT = "a shortcut"
    DISK_IMAGE = "a disk image"
    MACROS = "a document with macros"
    # They run too, but pages load them and programmers pass them round all day.
    SOURCE = "a script or library"
    ARCHIVE = "an archive"


_EXTENSIONS = {
    FileKind.PROGRAM: "exe scr pif cpl msc jar jnlp xll wll appimage elf gadget chm",
    FileKind.SCRIPT: "bat cmd ps1 psm1 vbs vbe jse wsf wsh hta sct reg command scpt applescript",
    FileKind.INSTALLER: "msi msp msix msixbundle appx appxbundle appinstaller application apk xapk pkg deb rpm crx xpi "
    "vsix mobileconfig diagcab",
    FileKind.SHORTCUT: "lnk url scf rdp iqy slk library-ms search-ms searchconnector-ms settingcontent-ms appref-ms",
    FileKind.DISK_IMAGE: "iso img vhd vhdx dmg",
    FileKind.MACROS: "docm dotm xlsm xlam pptm ppam",
    FileKind.SOURCE: "js sh py dll bin com",
    FileKind.ARCHIVE: "zip rar 7z cab ace arj",
}
FILE_KINDS = {extension: kind for kind, extensions in _EXTENSIONS.items() for extension in extensions.split()}
# What a file with a double extension passes for.
HARMLESS_EXTENSIONS = frozenset(
    {"pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "rtf", "txt", "csv", "odt", "jpg", "jpeg", "png", "gif"}
    | {"mp3", "mp4", "avi", "mov", "wav", "htm", "html", "zip", "rar"}
)
