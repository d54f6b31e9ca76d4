"""The headline for a pasted value, which has no destination."""

from urlcrack.analysis.masked import MaskedHop, NodeKind

_LAYERS = (NodeKind.ESCAPES, NodeKind.ENCODING, NodeKind.COMPRESSION)


def value_headline(hop: MaskedHop) -> tuple[str, str]:
    if failure := hop.failure:
        return "No link" if failure.code == "no-url" else "Damaged value", failure.message
    values = hop.loose_values()
    if not values:
        return "Opaque token", "This is a value, not a link. It does not decode: only its issuer knows what it says."
    layers = [values[0].decoded]
    while layers[-1].kind in _LAYERS and layers[-1].children:
        layers.append(layers[-1].children[0])
    *outer, inner = layers
    if inner.kind is NodeKind.QUERY:
        return "Form data", "These are the fields of a form, not a link."
    title = f"Text in {inner.label}" if inner.kind in _LAYERS else inner.label[:1].upper() + inner.label[1:]
    words = "This is a value, not a link."
    words += f" It is packed in {', then '.join(each.label for each in outer)}." if outer else ""
    is_statement = inner.kind in (NodeKind.TOKEN, NodeKind.DOCUMENT)
    return (
        f"Encoded {inner.label}" if inner.kind is NodeKind.URL else title,
        words + " No signature is verified." * is_statement,
    )
