#!/bin/sh
# Brings a lasting copy of this project up to date, and prints where it is.
#
# Facedown builds each version of a bot in a new folder, but keeps the build's home folder. In the
# copy, only files whose content has changed get a new date, so only they are compiled again.
set -e
mirror="$HOME/.cache/facedown-mirror"
mkdir -p "$mirror"

sources() {
    find -L . \( -path ./build -o -path ./target -o -path ./.git \) -prune -o -type f -print
}

(cd "$mirror" && sources) | while IFS= read -r file; do
    [ -f "$file" ] || [ -L "$file" ] || rm "$mirror/$file"
done
sources | while IFS= read -r file; do
    if ! cmp -s "$file" "$mirror/$file"; then
        mkdir -p "$mirror/${file%/*}"
        cp "$file" "$mirror/$file"
    fi
done
echo "$mirror"
