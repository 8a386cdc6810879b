#!/bin/sh
while read -r turn; do echo 0; done
