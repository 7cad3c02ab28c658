# Reads the table of native operations, then the PTX or AMD assembly of assembly.cu for `target`.

function fail(kernel, why) {
  printf "FAILED on %s: %s %s; it has:%s\n", target, kernel, why, code[kernel]
  failures++
}
function must_have(kernel, pattern) { if (code[kernel] !~ pattern) fail(kernel, "lacks " pattern) }
function must_lack(kernel, pattern) { if (code[kernel] ~ pattern) fail(kernel, "has " pattern) }
function names(cell, list) {
  gsub(/[`,]/, " ", cell)
  return split(cell, list, " ")
}

# The instruction that does an operation on a type, in either vendor's spelling.
function instruction(op, type) {
  if (op == "compare_exchange") return CAS
  if (op == "exchange") return "[.]exch[.]|atomic_swap"
  if (op ~ /^bit_/) return "(atom[.a-z]*[.]|atomic_)" substr(op, 5)
  if (op ~ /min|max/) return "(atom[.a-z]*[.]|atomic_s?)" op (nvidia ? "[.]s" : "")
  if (type ~ /^int/) return "[.]add[.]u|atomic_(add|sub)(_x2|_u32|_u64)?( |$)"
  return "add([.]noftz)?[._]" suffix[type] "( |$)"
}

function check_atomic(kernel, op, type, variant,    entry, native) {
  entry = table[op, type]
  if (entry !~ /^(yes|promise|loop)$/) return fail(kernel, "has no entry in the table")
  native = entry == "yes" || (entry == "promise" && variant ~ /promised|block/)
  if (variant == "system" && !nvidia) native = native && op == "add" && type ~ /^int/
  if (stated[kernel] != native) fail(kernel, "states atomic_is_native = " stated[kernel])

  if (!native) {
    must_have(kernel, CAS)
    must_lack(kernel, "(atom[.a-z]*[.]|atomic_[su]?|atomic_pk_)(add|sub|min|max|and|or|xor|exch|swap)")
  } else {
    must_have(kernel, instruction(op, type))
    # NVIDIA's float add keeps the loop for operands so small that it would flush a subnormal.
    if (op == "compare_exchange") must_lack(kernel, "ld[.]volatile")
    else if (!(nvidia && type == "float" && op ~ /add|sub/)) must_lack(kernel, CAS)
  }
  if (nvidia && sm >= 60) check_scope(kernel, variant == "block" ? "cta" : variant == "system" ? "sys" : "")
  if (target ~ /^gfx(942|12)/) check_amd_scope(kernel, variant)
}

function check_scope(kernel, scope,    words, i, count) {
  count = split(code[kernel], words, " ")
  for (i = 1; i <= count; i++) {
    if (words[i] !~ /^atom/) continue
    if (scope ? words[i] !~ "[.]" scope "[.]" : words[i] ~ /[.](cta|sys)[.]/) {
      fail(kernel, "has the wrong scope")
    }
  }
}

# These targets spell an atomic's scope out.
function check_amd_scope(kernel, variant) {
  if ((scopes[kernel] ~ /sc1|SCOPE_SYS/) != (variant == "system") ||
      (target ~ /^gfx12/ && variant ~ /default|promised/ && scopes[kernel] !~ /SCOPE_DEV/)) {
    fail(kernel, "has the wrong scope")
  }
}

function check_others(    kernel) {
  for (kernel in code) {
    if (kernel !~ /^shared_/) continue
    must_have(kernel, nvidia ? "atom[.a-z]*[.](add|max|min|xor)" : "ds_(add|max|min|xor)")
    if (!nvidia) must_lack(kernel, CAS "|global_atomic|flat_atomic")
  }
  if (table["add", "half2"] != "loop") must_have("array_add", instruction("add", "half2"))
  if (nvidia) must_have("flushing_add", instruction("add", "float"))
  if (nvidia) must_lack("flushing_add", CAS "|ld[.]volatile")
  if (sm >= 90) must_have("vector_add", "v4[.]f32|f32[.]v4")
  must_have("aggregated_add", sm >= 70 ? "match[.]any" : SHUFFLE)
  must_have("warp_sum_int", sm >= 80 ? "redux[.]sync[.]add" : SHUFFLE)
  must_have("warp_max_float", sm >= 80 ? "redux[.]sync[.]max" : SHUFFLE)
  if (sm >= 80) must_lack("warp_sum_int", SHUFFLE)
  if (sm >= 80) must_lack("warp_max_float", SHUFFLE)
  if (stated["warp_sum_int"] != (target ~ /^gfx9/ ? 64 : 32)) fail("warp_sum_int", "has the wrong warp_size")
}

BEGIN {
  nvidia = target ~ /^sm_/
  sm = nvidia ? substr(target, 4) + 0 : 0
  CAS = "[.]cas[.]|cmpswap|ds_cmpst"
  SHUFFLE = "shfl|ds_bpermute"
  suffix["half"] = "f16"
  suffix["bfloat16"] = "bf16"
  suffix["half2"] = nvidia ? "f16x2" : "f16"
  suffix["bfloat162"] = nvidia ? "bf16x2" : "bf16"
  suffix["float"] = "f32"
  suffix["double"] = "f64"
}

FNR == NR {
  cell_count = split($0, cells, "|")
  if ($0 ~ /^\| Operations \| Types \|/) {
    for (i = 4; i < cell_count; i++) if (cells[i] ~ " " target "[ ,]") column = i
  } else if (column && $0 ~ /^\| `/ && cell_count > column) {
    gsub(/ /, "", cells[column])
    for (i = names(cells[2], ops); i > 0; i--) {
      for (j = names(cells[3], types); j > 0; j--) table[ops[i], types[j]] = cells[column]
    }
  } else if ($0 !~ /^\|/) {
    column = 0
  }
  next
}

nvidia && /[.]entry / { kernel = $NF; sub(/\(.*/, "", kernel) }
!nvidia && /^[a-z][a-z0-9_]*:/ { kernel = $1; sub(/:/, "", kernel) }
$2 == "stated" { stated[kernel] = $4 + 0 }
$1 ~ /^(atom|redux|shfl|match|ld[.]volatile|ds_|(global|flat)_atomic)/ { code[kernel] = code[kernel] " " $1 }
$1 ~ /^(global|flat)_atomic/ { scopes[kernel] = scopes[kernel] " " $NF }

END {
  for (kernel in stated) {
    if (split(kernel, parts, "_on_") != 3) continue
    check_atomic(kernel, parts[1], parts[2], parts[3])
    checked[parts[1], parts[2]]
    kernels++
  }
  for (pair in table) if (!(pair in checked)) fail(pair, "is in the table and has no kernel")
  check_others()
  printf "%s: %d atomics checked, %d failures\n", target, kernels, failures
  exit failures || !kernels
}
