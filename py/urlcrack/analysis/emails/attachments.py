"""Rules on the files that come with an email."""

from collections.abc import Iterator

from urlcrack.analysis.emails.contents import AttachedPage
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import DANGER, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.catalog.file_kinds import FILE_KINDS, PAGE_EXTENSIONS, FileKind, extensions_of, is_decoy
from urlcrack.text.visible import REORDERING

# Windows runs these when they are opened, though a link to one is mostly a library.
_ATTACHED_SCRIPTS = ("js", "com")


@rule("risky-attachment", "Risky attachment", 84, on=On.FILE_NAME)
def risky_attachment(name: str, context: Context) -> Iterator[Hit]:
    """An attachment, or a file inside one, can run code or hides its type behind a double extension."""
    shown, extension = extensions_of(name)
    kind = "a web page" if extension in PAGE_EXTENSIONS else FILE_KINDS.get(extension)
    if REORDERING.search(name) and kind:
        yield Hit(DANGER, t"Hidden characters disguise an attachment's type.", t"{quoted(name)} is {kind}.")
    # Packing a file gives such a name, and the files inside an archive are checked themselves.
    elif kind and kind is not FileKind.ARCHIVE and is_decoy(shown, extension):
        severity = WARNING if extension in PAGE_EXTENSIONS else DANGER
        detail = t"{quoted(name)} ends in {quoted('.' + extension)}; the {quoted('.' + shown)} before that is a decoy."
        yield Hit(severity, t"An attachment is {kind} that poses as something else.", detail)
    elif extension in _ATTACHED_SCRIPTS or FILE_KINDS.get(extension) not in (None, FileKind.SOURCE, FileKind.ARCHIVE):
        yield Hit(WARNING, t"An attachment is {kind}.", t"{quoted(name)} can run code when it is opened.")


@rule("password-form", "Password form in an email", 90, on=On.PAGE)
def password_form(page: AttachedPage, context: Context) -> Iterator[Hit]:
    """An email, or a page that is attached to it, asks for a password."""
    if page.has_password_field:
        what = t"An attached page" if page.name else t"The email"
        where = t"{quoted(page.name)} has a password field. " if page.name else t""
        yield Hit(DANGER, t"{what} asks for a password.", t"{where}A real sign-in page is on the service's own site.")


@rule("attachment-redirects", "Attachment that redirects", 86, on=On.PAGE)
def attachment_redirects(page: AttachedPage, context: Context) -> Iterator[Hit]:
    """An attached page or SVG image redirects or builds a download as it opens, or the image has a script."""
    if page.redirect:
        detail = t"{quoted(page.name)} goes there when it is opened, which keeps the link from email filters."
        yield Hit(WARNING, t"An attachment redirects to {page.redirect.host}.", detail)
    elif page.builds_a_download:
        detail = t"A script in {quoted(page.name)} puts the file together, which keeps it from email filters."
        yield Hit(WARNING, t"An attached page builds a download.", detail)
    elif page.is_image_with_script:
        detail = t"{quoted(page.name)} opens in a browser, where its script can redirect or show a sign-in page."
        yield Hit(WARNING, t"An attached image has a script.", detail)
