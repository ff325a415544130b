#!/bin/sh
# Installed as /usr/local/bin/bayline, it runs every command as the service does, and so on the service's queue.

# Without its variables, a command that was meant for another BAYLINE_QUEUE would change this one.
[ "$(id -un)" = bayline ] || exec sudo --user=bayline --set-home --preserve-env "$0" "$@"
exec env XDG_DATA_HOME=/var/lib /opt/bayline/bin/bayline "$@"
