#!/bin/bash
# On CUDA 13, old and new call forms give the runtime the right arguments, and cudaDeviceProp's old
# fields are right or loud. Needs no GPU.
source "${top_srcdir:?}/tests/support/common.sh"
[[ -d ${CUDA_INCLUDEDIR:?}/cccl ]] || skip 'the toolkit is older than CUDA 13'
headers=$top_srcdir/include/cudacompat here=$top_srcdir/tests/polyfill
polyfill=(-I"$headers/polyfill" -include "$headers/polyfill.cuh" -I"$CUDA_INCLUDEDIR")
read -ra cuflags <<<"${CUFLAGS:-}"

cat >c.txt <<'END'
3 3013 3036 3015 3017 3020 3069 3087 3096
advise 1:2
advise 2:0
advise 3:4
prefetch 1:3 flags 0 stream 2
prefetch 3:4 flags 9 stream 1
update 0 flags 1
update 5 flags 1
update 6 flags 1
END
cat c.txt - >c++.txt <<'END'
prefetch 3:4 flags 8 stream 0
update 7 flags 0
update 0 flags 1
END

cc -I"$CUDA_INCLUDEDIR" -c "$here/fake_runtime.c"
for dialect in c99 c++03; do
  language=${dialect%%[0-9]*}
  cc "${polyfill[@]}" -DCUDACOMPAT_POLYFILL_FILLS_DEVICE_PROP -Wall -Wextra -Werror -pedantic \
    -Wno-long-long -std=$dialect fake_runtime.o -x "$language" "$here/both_forms.c" -o both
  ./both | diff "$language.txt" -
done

# A struct that other code filled keeps the toolkit's fields, and an old one cannot be read quietly.
cat >reader.c <<'END'
#include <driver_types.h>
void fill_elsewhere(struct cudaDeviceProp *);
int main(void) {
  struct cudaDeviceProp p;
  fill_elsewhere(&p);
  return p.FIELD;
}
END
cc "${polyfill[@]}" -Werror -DFIELD=major reader.c fake_runtime.o -o reader
expect 7 '^$' ./reader
loud='clockRate.* is 0 unless code built with the polyfill'
expect 0 "$loud" cc "${polyfill[@]}" -DFIELD=clockRate -c reader.c
expect 0 "$loud" "$NVCC" "${polyfill[@]}" "${cuflags[@]}" -DFIELD=clockRate -x cu -c reader.c
"$NVCC" "${polyfill[@]}" "${cuflags[@]}" -DCUDACOMPAT_POLYFILL_FILLS_DEVICE_PROP -Werror=all-warnings \
  -Xcompiler=-Wall,-Werror -x cu -c "$here/both_forms.c"

# A lookup returns a function's newest version, so each restored PFN_* type must be that one's.
cc "${polyfill[@]}" -E -P -include cudaTypedefs.h -x c /dev/null -o typedefs.i
restored=$(grep -oP '__typeof__\s*\(\w+\) \*\KPFN_\w+' typedefs.i)
grep -oP '\*\KPFN_\w+_v\d{4,}\w*' typedefs.i | sort -V |
  awk -v restored="$restored" '
    { name = $0; sub(/_v[0-9]+(_pt..)?$/, "", name); newest[name] = $0 }
    END {
      count = split(restored, names)
      print "static_assert(" count " > 400);"
      for (i in names)
        if (names[i] in newest) print "static_assert(__is_same(" names[i] ", " newest[names[i]] "), \"" names[i] "\");"
    }' >entry_points.cpp
c++ -std=c++17 "${polyfill[@]}" -include cudaTypedefs.h -fsyntax-only entry_points.cpp

# gcc links a kernel's launch stub without libstdc++.
echo '__global__ void kernel() {} int main() { kernel<<<1, 1>>>(); }' >stub.cu
"$NVCC" "${polyfill[@]}" "${cuflags[@]}" -c stub.cu
cc stub.o -L"${CUDA_LIBDIR:?}" -lcudart_static -ldl -lpthread -lrt -o stub
