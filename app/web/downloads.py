from urllib.parse import quote

from fastapi import Response


def attachment(
    data: bytes, filename: str, media_type: str = "application/octet-stream"
) -> Response:
    """A file to save. Its name is percent-encoded (RFC 6266), so any text is safe in the header."""
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
