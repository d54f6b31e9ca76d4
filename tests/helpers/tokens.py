"""Tokens and SAML messages, made as their issuers make them."""

import base64
import json
import zlib


def _part(data):
    return base64.urlsafe_b64encode(json.dumps(data).encode()).decode().rstrip("=")


def jwt(**claims):
    return f"{_part({'alg': 'HS256'})}.{_part(claims)}.SflKxwRJSMeKKF2QT4fwpMeJf36POk6yJV_adQssw5c"


def saml(name="AuthnRequest", attributes="", inner=""):
    return (
        f'<samlp:{name} xmlns:samlp="urn:oasis:names:tc:SAML:2.0:protocol" ID="_a1?~>" {attributes}>\n'
        f"<Issuer>https://sp.example/</Issuer>{inner}</samlp:{name}>"
    )


def packed(xml, container=-15):
    """In base64; deflated first, unless there is no container."""
    return base64.b64encode(zlib.compress(xml.encode(), wbits=container) if container else xml.encode()).decode()
