# Sourced by the other scripts, with $root set. Makes .venv and keeps it up to date.

find_python() {
  for candidate in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  echo "Your Turn needs Python 3.11 or later, and none was found." >&2
  return 1
}

make_venv() {
  python=$(find_python)
  "$python" -m venv --clear "$root/.venv" >/dev/null 2>&1 && return
  # Debian and Ubuntu ship the part of venv that installs pip as a package of its own.
  "$python" -m venv --clear --without-pip "$root/.venv" &&
    "$python" -m pip --python "$root/.venv/bin/python" install --quiet pip && return
  echo "This Python cannot make a virtual environment. Install python3-venv and try again." >&2
  return 1
}

# Installs the project with the given extra ("" or "[dev]"), unless that is already done.
install_project() {
  stamp="$root/.venv/installed$1"
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && [ -x "$root/.venv/bin/python" ]; then
    return
  fi
  echo "Installing Python packages into .venv (first run only)..." >&2
  "$root/.venv/bin/python" -m pip --version >/dev/null 2>&1 || make_venv
  (cd "$root" && .venv/bin/python -m pip install --quiet -c constraints.txt -e ".$1") >&2
  echo "$wanted" >"$stamp"
}
