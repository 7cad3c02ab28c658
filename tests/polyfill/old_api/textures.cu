// Texture and surface references. No toolkit that the tests use has them, so this checks itself.
#include "report.h"

texture<int> line;
static texture<float, cudaTextureType2D, cudaReadModeElementType> plane;
texture<uchar2, 1, cudaReadModeNormalizedFloat> bytes;
texture<float, cudaTextureType1D> row;
texture<float, 3> volume;
texture<float, cudaTextureType1DLayered> rows;
texture<float, cudaTextureType2DLayered> planes;
texture<float, cudaTextureTypeCubemap> cube;
texture<float, cudaTextureTypeCubemapLayered> cubes;
surface<void, cudaSurfaceType2D> canvas;

__managed__ float seen[4];

static __device__ int fetch(texture<int> passed, int i) { return tex1Dfetch(passed, i); }

__global__ void read_line(int i, int slot, long long wait = 0) {
  for (const long long start = clock64(); clock64() - start < wait;) {
  }
  seen[slot] = static_cast<float>(fetch(line, i));
}
__global__ void read_bytes() { seen[0] = tex1Dfetch(bytes, 0).y; }
__global__ void read_plane(float x, float y) { seen[0] = tex2D(plane, x, y); }
__global__ void read_levels() {
  seen[0] = tex2DLod(plane, 0.5F, 0.5F, 1) + tex2DGrad(plane, 0.5F, 0.5F, float2(), float2());
}
__global__ void gather() { seen[0] = tex2Dgather(plane, 1, 1).y; }
__global__ void paint() { surf2Dwrite(surf2Dread<float>(canvas, 4, 0) + 70, canvas, 0, 0); }
// Each array counts from 0, and is 4 wide and, if it has rows, 4 high.
__global__ void read_shapes() {
  const float2 f2 = float2();
  const float4 f4 = float4();
  seen[0] = tex1D(row, 2) + tex1DLod(row, 2, 0) + tex1DGrad(row, 2, 0, 0) +
            tex1DLayered(rows, 1, 1) + tex1DLayeredLod(rows, 1, 1, 0) +
            tex1DLayeredGrad(rows, 1, 1, 0, 0);
  seen[1] =
      tex3D(volume, 1, 1, 1) + tex3DLod(volume, 1, 1, 1, 0) + tex3DGrad(volume, 1, 1, 1, f4, f4);
  seen[2] = tex2DLayered(planes, 2, 0, 1) + tex2DLayeredLod(planes, 2, 0, 1, 0) +
            tex2DLayeredGrad(planes, 2, 0, 1, f2, f2);
  const float near = -0.9F;  // the last texel of the face at +x
  seen[3] = texCubemap(cube, 1, near, near) + texCubemapLod(cube, 1, near, near, 0) +
            texCubemapGrad(cube, 1, near, near, f4, f4) +
            texCubemapLayered(cubes, 1, near, near, 1) +
            texCubemapLayeredLod(cubes, 1, near, near, 1, 0) +
            texCubemapLayeredGrad(cubes, 1, near, near, 1, f4, f4);
}

static float result(int slot = 0) {
  OK(cudaDeviceSynchronize());
  return seen[slot];
}

static const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>();

static void fill(cudaArray_t array, cudaExtent size, float first = 0) {
  float values[192];
  for (int i = 0; i < 192; i++) values[i] = first + static_cast<float>(i);
  cudaMemcpy3DParms copy = cudaMemcpy3DParms();
  copy.srcPtr =
      make_cudaPitchedPtr(values, size.width * 4, size.width, size.height ? size.height : 1);
  copy.dstArray = array;
  copy.extent = make_cudaExtent(size.width, copy.srcPtr.ysize, size.depth ? size.depth : 1);
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
}

static cudaArray_t counting(size_t height, size_t depth, unsigned flags) {
  cudaArray_t array = NULL;
  OK(cudaMalloc3DArray(&array, &floats, make_cudaExtent(4, height, depth), flags));
  fill(array, make_cudaExtent(4, height, depth));
  return array;
}

static void linear_memory() {
  int numbers[1024], *memory = NULL;
  for (int i = 0; i < 1024; i++) numbers[i] = 0xff00 + i;
  OK(cudaMalloc(&memory, sizeof numbers));
  OK(cudaMemcpy(memory, numbers, sizeof numbers, cudaMemcpyHostToDevice));
  OK(cudaUnbindTexture(line));

  // A kernel keeps the binding that it was launched with.
  cudaStream_t stream = NULL;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaBindTexture(NULL, line, memory, sizeof numbers));
  read_line<<<1, 1, 0, stream>>>(5, 0, 20000000);
  OK(cudaBindTexture(NULL, line, memory + 512));
  read_line<<<1, 1, 0, stream>>>(5, 1);
  EXPECT(result(0), 0xff00 + 5);
  EXPECT(result(1), 0xff00 + 517);

  size_t offset = 0, again = 0;
  const textureReference *reference = NULL;
  OK(cudaGetTextureReference(&reference, &line));
  OK(cudaBindTexture(&offset, reference, memory + 3, &reference->channelDesc, 8));
  OK(cudaGetTextureAlignmentOffset(&again, line));
  EXPECT(offset == 12 && again == 12, 1);
  read_line<<<1, 1>>>(4, 0);
  read_line<<<1, 1>>>(900, 1);
  EXPECT(result(0), 0xff00 + 4);
  EXPECT(result(1), 0);
  EXPECT(cudaBindTexture(NULL, line, memory + 3, 8), cudaErrorInvalidValue);
  OK(cudaUnbindTexture(line));
  EXPECT(cudaGetTextureAlignmentOffset(&again, line), cudaErrorInvalidTextureBinding);

  OK(cudaBindTexture(NULL, bytes, memory, cudaCreateChannelDesc<uchar2>(), 16));
  read_bytes<<<1, 1>>>();
  EXPECT(result() == 1, 1);

  const float value = 6;
  OK(cudaMemcpy(memory + 128 + 2, &value, sizeof value, cudaMemcpyHostToDevice));
  OK(cudaBindTexture2D(NULL, plane, memory, 4, 2, 512));
  read_plane<<<1, 1>>>(2, 1);
  EXPECT(result(), 6);
}

static void settings() {
  cudaArray_t array = counting(4, 0, cudaArraySurfaceLoadStore | cudaArrayTextureGather);
  plane.normalized = true;
  OK(cudaBindTextureToArray(plane, array, floats));
  read_plane<<<1, 1>>>(1.3F, 0.3F);
  EXPECT(result(), 7);
  // Each of these comes after the binding.
  plane.addressMode[0] = plane.addressMode[1] = cudaAddressModeWrap;
  read_plane<<<1, 1>>>(1.3F, 0.3F);
  EXPECT(result(), 5);
  plane.normalized = 0;
  gather<<<1, 1>>>();
  EXPECT(result(), 5);
  plane.filterMode = cudaFilterModeLinear;
  read_plane<<<1, 1>>>(1, 1);
  EXPECT(result() * 2, 5);

  const surfaceReference *reference = NULL;
  OK(cudaGetSurfaceReference(&reference, &canvas));
  OK(cudaBindSurfaceToArray(reference, array, &floats));
  OK(cudaBindSurfaceToArray(canvas, array));
  paint<<<1, 1>>>();
  read_plane<<<1, 1>>>(0.5F, 0.5F);
  EXPECT(result(), 71);
}

static void mipmaps() {
  cudaMipmappedArray_t levels = NULL;
  OK(cudaMallocMipmappedArray(&levels, &floats, make_cudaExtent(2, 2, 0), 2));
  for (unsigned i = 0; i < 2; i++) {
    cudaArray_t level = NULL;
    OK(cudaGetMipmappedArrayLevel(&level, levels, i));
    fill(level, make_cudaExtent(2 - i, 2 - i, 0), i ? 100 : 0);
  }
  plane.filterMode = cudaFilterModePoint;
  plane.normalized = 1;
  plane.maxMipmapLevelClamp = 1;
  OK(cudaBindTextureToMipmappedArray(plane, levels));
  read_levels<<<1, 1>>>();
  EXPECT(result(), 103);
}

static void shapes() {
  OK(cudaBindTextureToArray(row, counting(0, 0, 0)));
  OK(cudaBindTextureToArray(rows, counting(0, 2, cudaArrayLayered)));
  OK(cudaBindTextureToArray(volume, counting(4, 2, 0)));
  OK(cudaBindTextureToArray(planes, counting(4, 2, cudaArrayLayered)));
  cube.normalized = cubes.normalized = 1;
  OK(cudaBindTextureToArray(cube, counting(4, 6, cudaArrayCubemap)));
  OK(cudaBindTextureToArray(cubes, counting(4, 12, cudaArrayCubemap | cudaArrayLayered)));
  read_shapes<<<1, 1>>>();
  EXPECT(result(0), 3 * (2 + 5));
  EXPECT(result(1), 3 * 21);
  EXPECT(result(2), 3 * 18);
  EXPECT(result(3), 3 * (15 + 111));
}

int main() {
  linear_memory();
  settings();
  mipmaps();
  shapes();
  OK(cudaGetLastError());
  return failures != 0;
}
