#!/usr/bin/env bash
# Written by grader. Gradescope runs this once, as it builds the autograder's image.
set -euo pipefail
cd "${GRADER_AUTOGRADER:-/autograder}/source"

if ! echo '#include <stdio.h>' | gcc -E - >/dev/null 2>&1; then
	apt-get update
	DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc libc6-dev
fi

# The sandbox keeps programs out of this folder. So does its mode, since they run as another user.
chmod 700 . grader

if ! ./grader --version; then
	echo 'This image cannot run the grader. Build it with CGO_ENABLED=0, and export again.' >&2
	exit 1
fi
# Uploads may be run on another kind of machine than this, so a failure here decides nothing.
./grader doctor || echo 'Test the autograder with the model before students use it.'
