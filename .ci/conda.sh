# Sourced by the scripts that install from conda-forge.

case $(uname) in
Darwin) user_cache=$HOME/Library/Caches ;;
*) user_cache=${XDG_CACHE_HOME:-$HOME/.cache} ;;
esac
tools=${SLOTD_CACHE_DIR:-$user_cache/slotd}/tools

# Usage: conda_create FOLDER PACKAGE=VERSION
conda_create() {
	manager=$(command -v micromamba || command -v mamba || command -v conda) || {
		echo "$2 comes from conda-forge: install micromamba (https://mamba.readthedocs.io)" >&2
		exit 1
	}
	echo "Installing $2 from conda-forge (only this once)" >&2
	"$manager" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "$2" >&2
}
