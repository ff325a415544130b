#!/bin/sh
# Installed as /usr/local/bin/bayline, it runs every command as the service does, and so on the service's queue.
exec sudo --user=bayline env XDG_DATA_HOME=/var/lib /opt/bayline/bin/bayline "$@"
