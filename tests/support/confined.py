"""Runs a command with as few rights as systemd or a container leaves it. It needs no root."""

_READ_ONLY = """
set -e
mounts=$(findmnt --raw --noheadings --output TARGET | grep -vE '^/(proc|sys|dev)(/|$)')
while [ "$1" != -- ]; do mount --bind "$1" "$1"; shift; done
shift
for each in $mounts; do mount -o remount,bind,ro "$each" || [ ! -w "$each" ]; done
cd /
exec "$@"
"""


def confined(command, *, writable, uid=999):
    """In Linux namespaces: as a user with no capabilities, who can write to only these folders."""
    as_user = ["unshare", f"--map-user={uid}", f"--map-group={uid}", "setpriv", "--no-new-privs"]
    mounting = ["unshare", "--map-root-user", "--mount", "sh", "-c", _READ_ONLY, "confined"]
    return [*mounting, *writable, "--", *as_user, *command]
