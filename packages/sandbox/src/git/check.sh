# Finds the closed files that a git command would have to write, before it runs. Git itself would notice halfway, or
# not at all. The caller sets `top`, git's `options`, the closed `names`, and those of them that are `hidden`.
ask() { git "${options[@]}" "$@" 2>/dev/null; }
# In one step, git would take the end of "stash@{0}^^{commit}" for a date.
resolve() { ask rev-parse -q --verify "$(ask rev-parse -q --verify "$1")^{$2}"; }
is_commit() { resolve "$1" commit >/dev/null; }
# All that is wanted of git's diff and log is a name a line, counted from the top.
list_names() {
  ask --no-literal-pathspecs -c diff.relative=false -c log.showSignature=false -c log.follow=false \
    "$1" --name-only --no-renames --ignore-submodules -z "${@:2}" | LC_ALL=C tr '\0' '\n'
}
differing() { list_names diff "$@" -- "${names[@]/#/:(top,literal)}"; }
common_lines() { LC_ALL=C grep -Fxf <(printf '%s\n' "$1"); }

# Sets `flags`, the `words` that are no options, the `paths` after "--", the `base` that an option names, and the
# `filters` that say which files a patch means.
parse() {
  local valued word name value
  flags=" " words=() paths=() base= filters=()
  case $1 in
    checkout) valued=bB ;;
    switch) valued=cC ;;
    restore) valued=s ;;
    merge) valued=mFsX ;;
    rebase) valued=sXxC ;;
    apply | am) valued=pC ;;
    *) valued=mX ;;
  esac
  while shift && (($#)); do
    word=$1 name= value=
    case $word in
      --) paths=("${@:2}") && break ;;
      --*=*) name=${word%%=*} value=${word#*=} ;;
      --orphan | --create | --force-create | --source | --onto | --message | --file | --strategy | --strategy-option | \
        --exec | --mainline | --conflict | --cleanup | --into-name | --empty | --whitespace | --pathspec-from-file | \
        --directory | --include | --exclude | --patch-format)
        name=$word value=$2 && shift ;;
      --*) name=$word ;;
      -) words+=("@{-1}") ;;
      -*)
        while word=${word:1} && [[ $word ]]; do
          [[ $valued == *"${word:0:1}"* ]] && name=-${word:0:1} value=${word:1} && break
          flags+="-${word:0:1} "
          [[ $word == S* && $valued != s ]] && break
        done
        [[ $name && ! $value ]] && value=$2 && shift ;;
      *) words+=("$word") ;;
    esac
    flags+="$name "
    case $name in -s | --source | --strategy | --onto) [[ $name == --onto || $valued != sXxC ]] && base=$value ;; esac
    case $name in -p) filters+=("-p$value") ;; --directory | --include | --exclude) filters+=("$name=$value") ;; esac
    # Git needs the input for itself, so any file may be meant.
    [[ $name == --pathspec-from-file ]] && paths=(:/)
  done
}
has() {
  local flag
  for flag; do [[ $flags == *" $flag "* ]] && return; done
  false
}

# The files that differ from a commit, or with none from the index. Of a hidden one, only the index is known.
modified() {
  [[ $1 ]] && differing --cached "$@"
  list_names diff "$@" -- "${names[@]/#/:(top,literal)}" "${hidden[@]/#/:(top,literal,exclude)}"
}
among_paths() {
  ((${#paths[@]})) || { cat && return; }
  local found=$(cat)
  [[ $found ]] || return
  ask ls-files -z --full-name "$@" -- "${paths[@]}" | LC_ALL=C tr '\0' '\n' | common_lines "$found"
}
picked() { list_names log --format= --full-history "$@" -- "${names[@]/#/:(top,literal)}"; }
moved_to() { differing "$head" "$1"; }
merged() {
  local fork=$(ask merge-base "$head" "$1")
  moved_to "$1" | common_lines "$(differing "${fork:-$(empty_tree)}" "$1")"
}
empty_tree() { ask hash-object -t tree /dev/null; }
git_file() { cat "$(ask rev-parse --path-format=absolute --git-path "$1")" 2>/dev/null; }
fetched() { git_file FETCH_HEAD | LC_ALL=C sed -n $'s/\t\t.*//p'; }
# A merge counts against its first parent.
changed_by() {
  local commit
  for commit; do
    if is_commit "$commit^"; then differing "$commit^" "$commit"; else differing "$(empty_tree)" "$commit"; fi
  done
}

list_for_checkout() {
  local target=${words[0]}
  has -p --patch && return
  [[ $target == *...* ]] && target=$(fork_of "$target")
  if [[ $target ]] && ! resolve "$target" tree >/dev/null; then
    # Git takes the name of a remote's branch too.
    target=$(ask for-each-ref --format='%(refname)' "refs/remotes/*/$target")
    [[ ${#words[@]} -gt 1 || $paths || ${words[0]} == *[*?[]* ]] && target=
  fi
  [[ $target ]] && words=("${words[@]:1}")
  paths+=("${words[@]}")
  if ((${#paths[@]})); then
    [[ $1 == checkout ]] || return
    # Files that the commit lacks stay.
    if [[ $target ]] && ! has --no-overlay; then restored "$target" --diff-filter=a; else restored $target; fi
    return
  fi
  [[ $1 == switch ]] && has --orphan && target=$(empty_tree)
  has -f --force --discard-changes && target=${target:-$head}
  for target in $target; do
    if has -f --force --discard-changes; then restored "$target"; else moved_to "$target"; fi
  done
}
fork_of() {
  local left=${1%...*} right=${1#*...}
  ask merge-base "${left:-HEAD}" "${right:-HEAD}"
}
restored() { modified "$@" | among_paths ${1:+"--with-tree=$1"}; }

list_for_rebase() {
  local upstream=${words[0]:-"@{upstream}"} branch=${words[1]:-HEAD} onto
  if has --root; then
    branch=${words[0]:-HEAD}
    moved_to "${base:-$(empty_tree)}"
    picked "$branch" ${base:+"^$base"}
    return
  fi
  onto=${base:-$upstream}
  has --keep-base && onto=$upstream...$branch
  [[ $onto == *...* ]] && onto=$(fork_of "$onto")
  # Git leaves a branch that is up to date as it is.
  if ! has -i --interactive -f --force-rebase --no-ff -x --exec --signoff --autosquash &&
    [[ $(ask merge-base "$upstream" "$branch") == "$(resolve "$onto" commit)" ]] &&
    [[ ! $(ask rev-list -1 --merges "$upstream..$branch") ]]; then
    moved_to "$branch"
  else
    moved_to "$onto"
    picked --no-merges --cherry-pick --right-only "$upstream...$branch"
  fi
}

# For a command that stopped at a conflict. The user may have opened a path for its start only.
list_for_resuming() {
  local start=$(git_file rebase-merge/orig-head || git_file rebase-apply/orig-head || git_file sequencer/head)
  has --abort && differing --cached "${start:-$head}" && return
  has --skip && differing --cached "$head"
  changed_by $({ git_file rebase-merge/git-rebase-todo || git_file sequencer/todo | sed 1d; } |
    LC_ALL=C sed -nE 's/^(p|pick|r|reword|e|edit|s|squash|f|fixup|revert) (-[cC] )?([0-9a-f]+).*/\3/p')
}

list_for_stash() {
  local stash=${words[1]}
  [[ ${words[0]} == branch ]] && stash=${words[2]}
  [[ $stash == *[^0-9]* ]] || stash="stash@{${stash:-0}}"
  case ${words[0]} in
    branch) moved_to "$stash^" ;;
    pop | apply) ;;
    *) return ;;
  esac
  changed_by "$stash" "$stash^3"
}

among_names() {
  local file name
  while IFS= read -rd '' file; do
    for name in "${names[@]}"; do [[ $file/ == "$name"/* ]] && printf '%s\n' "$file"; done
  done
}

is_pipe() { [[ $1 == - || $1 == /dev/stdin || $1 == /dev/fd/* || -p $1 ]]; }
# Whether `git apply` or `git am` is about to write files from patches.
takes_patches() {
  has -h --help --cached --abort --continue --skip --quit -r --resolved --retry --show-current-patch && return 1
  [[ $1 == am ]] && has --allow-empty && return 1
  has --apply || ! has --check --stat --numstat --summary
}
reads_pipe() {
  local word
  parse "$@"
  takes_patches "$1" || return
  for word; do is_pipe "$word" && return; done
  [[ ! $words$paths && ! -t 0 ]]
}

# Git removes all the files that a patch changes before it writes the first, so a failure halfway would lose them.
list_for_patches() {
  local reverse counted patch mails patches=("${words[@]}" "${paths[@]}")
  takes_patches "$1" || return
  if [[ $1 == am ]] && mails=$(mktemp -d); then
    # A mail may be in base64 or quoted-printable, or have its patch attached. These are the steps of git am itself.
    ask mailsplit -b "-o$mails" -- "${patches[@]}" >/dev/null
    for patch in "$mails"/*; do
      [[ -f $patch ]] && ask mailinfo /dev/null "$patch.patch" <"$patch" >/dev/null && patches+=("$patch.patch")
    done
  fi
  # Only the reversed patch gives a renamed file's old name.
  for reverse in "" -R; do
    for patch in "${patches[@]}"; do ask apply --numstat -z $reverse "${filters[@]}" -- "$patch"; done
  done | while IFS= read -rd '' counted; do printf '%s\0' "${counted#*$'\t'*$'\t'}"; done | among_names
  [[ ! $mails ]] || rm -rf "$mails"
}

list_written() {
  local head one
  head=$(ask rev-parse -q --verify HEAD) || head=$(empty_tree)
  parse "$@"
  has -h --help --quit --edit-todo --show-current-patch && return
  has --abort --continue --skip && { list_for_resuming; return; }
  case $1 in
    checkout | switch) list_for_checkout "$1" ;;
    restore)
      paths+=("${words[@]}")
      has -p --patch || ((${#paths[@]} == 0)) && return
      if has -S --staged; then has -W --worktree && restored "${base:-$head}"; else restored ${base:+"$base"}; fi ;;
    reset)
      has --hard && restored "${words[0]:-$head}"
      has --merge && differing --cached "${words[0]:-$head}"
      has --keep && moved_to "${words[0]:-$head}" ;;
    merge)
      [[ $base == ours ]] && return
      [[ ${words[*]} == FETCH_HEAD ]] && words=($(fetched))
      for one in "${words[@]:-"@{upstream}"}"; do merged "$one"; done ;;
    rebase) list_for_rebase ;;
    cherry-pick | revert) [[ $words ]] && changed_by $(ask rev-list --no-walk "${words[@]}" --) ;;
    stash) list_for_stash ;;
    apply | am) list_for_patches "$1" ;;
    rm)
      paths+=("${words[@]}")
      has --cached -n --dry-run || [[ ! $paths ]] || ask ls-files -z --full-name -- "${paths[@]}" | among_names ;;
    mv)
      # A closed destination stops the first move, which changes nothing.
      paths=("${words[@]}" "${paths[@]}")
      has -n --dry-run || ((${#paths[@]} < 2)) ||
        ask --literal-pathspecs ls-files -coz --full-name -- "${paths[@]:0:${#paths[@]}-1}" | among_names ;;
  esac
}

# Git replaces a file, which takes its folder. The user may have opened one inside a closed one.
keep_closed() {
  local name folder all=$'\n'$(printf '%s\n' "${names[@]}")$'\n'
  LC_ALL=C sort -u | while IFS= read -r name; do
    folder=$top/$name
    while folder=${folder%/*} && [[ ! -e $folder && $folder == "$top"/* ]]; do :; done
    [[ $name && (! -w $folder || $all == *$'\n'"$name"$'\n'*) ]] && printf '\t%s\n' "$name"
  done
}

# refusals.ts reads these messages.
check() {
  local files=$(list_written "$@" </dev/null | keep_closed)
  [[ $files ]] || return 0
  printf 'error: git %s changed no file, since it would have to write these, which the sandbox protects:\n%s\n' "$1" "$files" >&2
  false
}

# Whether `git stash` is to save changes. If so, `paths` has those that it names.
saves_stash() {
  case ${words[0]} in
    push) paths+=("${words[@]:1}") ;;
    save | "") ;;
    *) false ;;
  esac
}

# What `git stash` was asked to save, and has to leave.
list_unstashed() {
  parse "$@"
  saves_stash || return
  {
    if has -S --staged; then differing --cached; else modified HEAD; fi
    has -u --include-untracked -a --all && ask --no-literal-pathspecs ls-files -oz --full-name --exclude-standard -- \
      "${names[@]/#/:(top,literal)}" "${hidden[@]/#/:(top,literal,exclude)}" | LC_ALL=C tr '\0' '\n'
  } | among_paths -co --with-tree=HEAD | keep_closed
}

# The hidden files whose changes a command would discard or stash. Nothing in here can tell whether they have any.
list_unseen() {
  parse "$@"
  case $1 in
    reset) has --hard ;;
    stash) saves_stash && ! has -S --staged ;;
    restore) paths+=("${words[@]}") && { ! has -S --staged || has -W --worktree; } ;;
    checkout | switch)
      is_commit "${words[0]}" || paths+=("${words[@]}")
      [[ $paths ]] || has -f --force --discard-changes ;;
    *) false ;;
  esac && [[ $hidden ]] || return
  ask --no-literal-pathspecs ls-files -z --full-name -- "${hidden[@]/#/:(top,literal)}" | LC_ALL=C tr '\0' '\n' |
    among_paths | keep_closed
}
