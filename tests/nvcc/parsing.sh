#!/usr/bin/env bash
# cudacompat-nvcc reads a command line as the real nvcc does.
source "${top_srcdir:?}/tests/nvcc/common.sh"
use_real_nvcc

say 'The table has every option of nvcc --help, and knows which take a value'
"$NVCC" --help | sed -nE 's/^--([^ ]+) ?([^ (]?).*\(-([^ )]+)\) *$/\1 \3 \2/p' >options
(($(wc -l <options) > 100))
while read -r long short value; do
  [[ $long != dependency-output ]] || value='<'
  kind=NONE
  [[ -z $value ]] || kind='(ONE|NAMES|TEXTS)'
  grep -qE "\"$long\", \"$short\", $kind," "$top_srcdir/tools/nvcc/option_table.h" ||
    die "option_table.h lacks --$long (-$short), $kind"
done <options

# The -D and -I that reach the preprocessor, or the word "refused".
passed_on() {
  local plan
  plan=$("$@" -dryrun -E absent.cu 2>&1) || plan=' -DP_refused -D__CUDACC_VER'
  grep -oE -e ' -D ?"?P_.*-D__CUDACC_VER_MAJOR|-I"P_.*_END"|P_refused' <<<"$plan"
}

say 'Random options files and variables mean the same to both'
touch absent.cu
RANDOM=13
# shellcheck disable=SC1003
pieces=(a b '=' '\ ' '" "' '"a,b"' '\"' '\\\"' '\\,' '\\\\' "'" '$' '#' ';')
compared=0
for _ in {1..24}; do
  text=
  for option in -DP_A= ' -D P_B=' $'\n--define-macro=P_C=' ' -IP_'; do
    text+=$option
    for ((n = RANDOM % 3; n > 0; n--)); do text+=${pieces[RANDOM % ${#pieces[@]}]}; done
  done
  echo "${text}_END" >flags
  for variable in '-optf flags' "${text//$'\n'/ }_END"; do
    theirs=$(NVCC_APPEND_FLAGS=$variable passed_on "$NVCC")
    [[ $theirs != P_refused ]] || continue
    ours=$(NVCC_APPEND_FLAGS=$variable passed_on cudacompat-nvcc)
    [[ $ours == "$theirs" ]] || die "$variable with $(<flags): nvcc has $theirs, and we have $ours"
    ((++compared))
  done
done
((compared > 20))
