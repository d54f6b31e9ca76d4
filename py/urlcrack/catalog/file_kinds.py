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
PAGE_EXTENSIONS = frozenset({"htm", "html", "shtml", "xhtml", "svg", "mht"})
_OFFICE_EXTENSIONS = frozenset({"pdf", "doc", "docx", "xls", "xlsx", "jpg"})
# Windows drops dots and spaces at the end of a name.
TRAILING = ". \"'"


def extensions_of(name: str) -> tuple[str, str]:
    """The last two, in lower case. Either may be empty."""
    stem, dot, extension = name.lower().rstrip(TRAILING).rpartition(".")
    front, _, shown = stem.rstrip(" _.\xa0").rpartition(".")
    return shown if front else "", extension if dot else ""


def is_decoy(shown: str, extension: str) -> bool:
    """`jquery.csv.js` is an honest library, `notes.txt.zip` a packed text, and `index.htm.html` a page."""
    if extension in PAGE_EXTENSIONS:
        return shown in HARMLESS_EXTENSIONS - PAGE_EXTENSIONS - {"txt"}
    is_everyday = FILE_KINDS.get(extension) in (FileKind.SOURCE, FileKind.ARCHIVE)
    return shown in (_OFFICE_EXTENSIONS if is_everyday else HARMLESS_EXTENSIONS)
