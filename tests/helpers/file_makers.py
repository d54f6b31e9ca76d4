"""Makers of documents, mails and shortcuts, and of their parts."""

import base64
import hashlib
import struct
from email.message import EmailMessage

import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.serialization import pkcs7

from helpers.hostile_files import (
    OFFICE,
    archive,
    compound_file,
    relations,
)
from helpers.libreoffice import PASSWORD


def packed(data):
    return base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


def run(text, properties=""):
    return f"<w:r>{properties}<w:t>{text}</w:t></w:r>"


def field(*pieces, shown="x"):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    code = "".join(f"<w:r><w:instrText>{piece}</w:instrText></w:r>" for piece in pieces)
    return f"<w:p>{begin}{code}{separate}{run(shown)}{end}</w:p>"


def external(key, kind, target):
    return f'Id="{key}" Type="{OFFICE}/{kind}" Target="{target}" TargetMode="External"'


def internal(key, kind, target):
    return f'Id="{key}" Type="{OFFICE}/{kind}" Target="{target}"'


def packaged(name, content):
    """A file that was dragged into a document."""
    label = name.encode() + b"\0"
    data = b"\x02\0" + label * 2 + b"\0\0\x03\0" + sized(label) + sized(content.encode())
    return compound_file({("\x01Ole10Native",): sized(data)})


def sized(data):
    return struct.pack("<I", len(data)) + data


def agile(document, password=PASSWORD, rounds=100):
    """Locked as Office has locked files since 2010 ([MS-OFFCRYPTO] 2.3.4.10)."""

    def digest(data):
        return hashlib.sha512(data).digest()

    def encrypted(key, start, data):
        return Cipher(algorithms.AES(key[:32]), modes.CBC(start[:16])).encryptor().update(data + bytes(-len(data) % 16))

    salt, key, sample = b"s" * 16, b"k" * 32, b"v" * 16
    stretched = digest(salt + password.encode("utf-16-le"))
    for count in range(min(rounds, 1000)):
        stretched = digest(struct.pack("<I", count) + stretched)
    secrets = (
        ("encryptedVerifierHashInput", "fea7d2763b4b9e79", sample),
        ("encryptedVerifierHashValue", "d7aa0f6d3061344e", digest(sample)),
        ("encryptedKeyValue", "146e0be7abacd0d6", key),
    )
    lock = " ".join(
        f'{name}="{packed(encrypted(digest(stretched + bytes.fromhex(purpose)), salt, secret))}"'
        for name, purpose, secret in secrets
    )
    cipher = f'saltValue="{packed(salt)}" keyBits="256" cipherAlgorithm="AES" cipherChaining="ChainingModeCBC" hashAlgorithm="SHA512"'
    description = f'<encryption><keyData {cipher}/><encryptedKey spinCount="{rounds}" {cipher} {lock}/></encryption>'
    segments = (
        encrypted(key, digest(salt + struct.pack("<I", start // 4096)), document[start : start + 4096])
        for start in range(0, len(document), 4096)
    )
    return compound_file(
        {
            ("EncryptionInfo",): b"\x04\0\x04\0\x40\0\0\0" + description.encode(),
            ("EncryptedPackage",): struct.pack("<Q", len(document)) + b"".join(segments),
        }
    )


def signed(content, *options):
    issued = trustme.CA().issue_cert("a@example.org")
    certificate = x509.load_pem_x509_certificate(issued.cert_chain_pems[0].bytes())
    key = serialization.load_pem_private_key(issued.private_key_pem.bytes(), None)
    builder = pkcs7.PKCS7SignatureBuilder().set_data(content.encode()).add_signer(certificate, key, hashes.SHA256())
    return builder.sign(serialization.Encoding.DER, list(options))


def mail_with(name, content, subject="x"):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", subject
    mail.add_attachment(content, "application", "octet-stream", filename=name)
    return mail.as_bytes()


def windows_shortcut(arguments, icon):
    header = bytes.fromhex("4c0000000114020000000000c000000000000046") + struct.pack("<I52x", 0x80 | 0x8 | 0x20 | 0x40)
    texts = ("..\\cmd.exe", arguments, icon)
    return header + b"".join(struct.pack("<H", len(text)) + text.encode("utf-16-le") for text in texts) + bytes(4)


def old_presentation(target):
    """PowerPoint 97 names a link in its records, and keeps the target in the file's properties."""

    def record(kind, data, version=0):
        return struct.pack("<HHI", version, kind, len(data)) + data

    def text(value):
        units = (value + "\0").encode("utf-16-le")
        return struct.pack("<II", 0x1F, len(units) // 2) + units + bytes(-len(units) % 4)

    listed = record(0xFD7, record(0xFD3, struct.pack("<I", 7)) + record(0xFBA, "name".encode("utf-16-le")), 0xF)
    slide = record(0xFA8, b"here") + record(0xFF3, struct.pack("<II8x", 0, 7)) + record(0xFDF, struct.pack("<II", 0, 4))
    stream = record(0x3E8, listed, 0xF) + record(0x3EE, slide, 0xF) + record(0x1772, b"")
    properties = struct.pack("<8I", *[3, 0] * 4) + text(target) + text("")
    return compound_file({("PowerPoint Document",): stream, ("\x05DocumentSummaryInformation",): properties})


def binary_workbook(in_a_cell, target):
    def record(kind, data):
        return (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])) + bytes([len(data)]) + data

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    sheet = record(0, struct.pack("<I", 1)) + record(7, bytes(12)) + record(6, struct.pack("<I4x", 1) + text(in_a_cell))
    return archive(
        {
            "xl/workbook.bin": record(156, bytes(8) + text("r1") + text("S")),
            "xl/_rels/workbook.bin.rels": relations(internal("r1", "worksheet", "s.bin")),
            "xl/sharedStrings.bin": record(19, b"\0" + text("here")),
            "xl/s.bin": sheet + record(494, struct.pack("<4I", 1, 1, 0, 0) + text("r1") + text("")),
            "xl/_rels/s.bin.rels": relations(external("r1", "hyperlink", target)),
        }
    )
