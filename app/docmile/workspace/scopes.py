"""What Docmile asks Google's permission for."""

DOCUMENTS = "https://www.googleapis.com/auth/documents"

DRIVE_LISTING = "https://www.googleapis.com/auth/drive.metadata.readonly"
"""Names and versions of files. Google restricts it, so it is asked for only to audit folders."""

DRIVE_OWN_FILES = "https://www.googleapis.com/auth/drive.file"
"""Files that Docmile made itself, so that it can delete a scratch document."""

SIGN_IN = ("openid", "https://www.googleapis.com/auth/userinfo.email", DOCUMENTS)
