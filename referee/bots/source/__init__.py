"""Where a bot comes from: archives, git, snapshots, manifests and starter kits."""
