# Sourced by the cross-builds, which unpack Debian's packages without installing them and without being root.

# open_archive FOLDER KIND [ARCHITECTURE [RELEASE]] reads this system's Debian archive into FOLDER, as KIND: deb or
# deb-src. From then on `archive` is apt-get for it.
open_archive() {
  local folder=$1
  mkdir -p "$folder"/{lists/partial,archives/partial}
  touch "$folder/status"
  apt-get indextargets --format "$2 \$(REPO_URI) ${4:-\$(RELEASE)} main" 'Created-By: Packages' 'Origin: Debian' \
    ${4:+'Label: Debian'} | sort -u -k 3 >"$folder/sources.list"
  [[ -s $folder/sources.list ]] || { echo "No Debian archive is known: use Debian 12, and run apt-get update." >&2; exit 1; }
  archive_options=(-qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$folder/lists" -o Dir::State::Status="$folder/status" -o Dir::Cache="$folder"
    -o Dir::Cache::Archives="$folder/archives" -o APT::Sandbox::User="$(id -un)"
    -o APT::Architecture="${3:-amd64}" -o APT::Architectures="${3:-amd64}")
  archive update
}

archive() { apt-get "${archive_options[@]}" "$@"; }
