# A plain CUDA project, with each of the usual ways to link separately compiled device code.
NVCC = nvcc
CUDA_PATH = /usr/local/cuda
NVCCFLAGS = -O2 -gencode arch=compute_60,code=sm_60 -Xptxas -v -Xcompiler -Wall,-Werror
HOST = from_c.o from_cxx.o

all: by_nvcc by_archive by_host_linker

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -dc $< -MMD -o $@
from_c.o: from_c.c
	$(NVCC) $(NVCCFLAGS) -c $<
from_cxx.o: from_cxx.cpp
	$(CXX) -std=c++11 -pedantic -Wall -Wextra -Werror -I$(CUDA_PATH)/include $(CPPFLAGS) -c $<

by_nvcc: main.o twice.o $(HOST)
	$(NVCC) $(NVCCFLAGS) $^ -o $@ -lcuda -lcudadevrt
by_archive: main.o twice.o $(HOST)
	$(NVCC) -lib twice.o $(HOST) -o libtwice.a
	$(NVCC) $(NVCCFLAGS) -L. -ltwice main.o -o $@ -lcuda
by_host_linker: main.o twice.o $(HOST)
	$(NVCC) $(NVCCFLAGS) -dlink main.o twice.o -o device.o
	$(CXX) $^ device.o -o $@ -L$(CUDA_PATH)/lib64 $(LDFLAGS) -lcudart $(CUDA_PATH)/lib64/stubs/libcuda.so
