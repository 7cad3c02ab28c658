ACLOCAL_AMFLAGS = -I m4

# Each area's local.am adds to these.
bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
EXTRA_LTLIBRARIES =
dist_man_MANS =
pkgconfig_DATA =
check_DATA =
TESTS =
BUILT_SOURCES =
CLEANFILES =
CLEAN_DIRS =
DISTCLEANFILES =
PHONY =
.PHONY: $(PHONY)

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash

INCLUDE_FLAGS = -I$(srcdir)/include -I$(srcdir)/lib -I$(srcdir)/tests/support
AM_CPPFLAGS = -D_GNU_SOURCE $(INCLUDE_FLAGS) $(GPU_CPPFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden $(WARNING_FLAGS) $(SANITIZER_FLAGS)
AM_CXXFLAGS = -std=c++17 $(WARNING_FLAGS) $(SANITIZER_FLAGS)

# The GPU runtime, for whatever calls it.
RUNTIME_LIBS = $(GPU_LIBS)

include_HEADERS = include/cudacompat.h
pkginclude_HEADERS = $(wildcard $(addprefix $(srcdir)/include/cudacompat/*.,h cuh))
detaildir = $(pkgincludedir)/detail
detail_HEADERS = $(wildcard $(addprefix $(srcdir)/include/cudacompat/detail/*.,h cuh))
detailatomicsdir = $(detaildir)/atomics
detailatomics_HEADERS = $(wildcard $(srcdir)/include/cudacompat/detail/atomics/*.cuh)

# Whatever the backend, the tarball holds the files of every backend.
SOURCE_DIRS = bench build-aux docs examples kernels lib packaging tests tools
SOURCE_TYPES = awk c cpp cu cuh h in map md py sh svg toml txt
EXTRA_DIST = CMakeLists.txt LICENSE quickstart mypy.ini ruff.toml \
  examples/autotools/configure.ac examples/autotools/Makefile.am \
  $(wildcard $(foreach dir,$(SOURCE_DIRS) $(SOURCE_DIRS:=/*) tests/*/* kernels/*/*,$(SOURCE_TYPES:%=$(srcdir)/$(dir)/*.%)))
dist_doc_DATA = README.md $(wildcard $(srcdir)/docs/*.md $(srcdir)/docs/*.svg)

# distcheck builds what this build does.
AM_DISTCHECK_CONFIGURE_FLAGS = --with-backend=$(BACKEND) NVCC='$(NVCC)' HIPCC='$(HIPCC)' \
  CUFLAGS='$(CUFLAGS)' CU_LAUNCHER='$(CU_LAUNCHER)' \
  $(if $(filter cuda hip,$(BACKEND)),--with-gpu='$(GPU_TARGETS)')

clean-local:
	rm -rf $(CLEAN_DIRS)

include build-aux/cu.am
include lib/tags/local.am
include packaging/local.am
include packaging/polyfill.am
include packaging/overlay.am
include tools/nvcc/local.am

if BUILD_LIBRARY
include lib/local.am
include lib/launchers/local.am
include lib/plan/local.am
include lib/runtime/local.am
include lib/scratch/local.am
include kernels/local.am
include tests/local.am
include tests/packaging/local.am
include tests/faults/local.am
include tests/nvcc/local.am
include tests/matrix/local.am
include tests/polyfill/local.am
include tests/sim/local.am
include tests/launchers/local.am
include bench/launchers.am
include lib/ragged/local.am
include lib/axes/local.am
include tests/device/local.am
include tools/local.am
include tests/atomics/local.am
include tests/overlay/local.am
include tests/matrix/sample.am
include bench/headers/local.am
endif
