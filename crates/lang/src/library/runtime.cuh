// The CUDA runtime. There is one simulated device, and every stream is synchronous.

#define CUDA_ERRORS(ERROR) \
    ERROR(cudaSuccess, 0, "no error") \
    ERROR(cudaErrorInvalidValue, 1, "invalid argument") \
    ERROR(cudaErrorMemoryAllocation, 2, "out of memory") \
    ERROR(cudaErrorInitializationError, 3, "initialization error") \
    ERROR(cudaErrorInvalidConfiguration, 9, "invalid configuration argument") \
    ERROR(cudaErrorInvalidPitchValue, 12, "invalid pitch argument") \
    ERROR(cudaErrorInvalidSymbol, 13, "invalid device symbol") \
    ERROR(cudaErrorInvalidDevicePointer, 17, "invalid device pointer") \
    ERROR(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy") \
    ERROR(cudaErrorInsufficientDriver, 35, "CUDA driver version is insufficient for CUDA runtime version") \
    ERROR(cudaErrorNoDevice, 100, "no CUDA-capable device is detected") \
    ERROR(cudaErrorInvalidDevice, 101, "invalid device ordinal") \
    ERROR(cudaErrorInvalidResourceHandle, 400, "invalid resource handle") \
    ERROR(cudaErrorNotReady, 600, "device not ready") \
    ERROR(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered") \
    ERROR(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch") \
    ERROR(cudaErrorAssert, 710, "device-side assert triggered") \
    ERROR(cudaErrorMisalignedAddress, 716, "misaligned address") \
    ERROR(cudaErrorLaunchFailure, 719, "unspecified launch failure") \
    ERROR(cudaErrorUnknown, 999, "unknown error")
#define ERROR_VALUE(name, code, text) name = code,
#define ERROR_NAME(name, code, text) case name: return #name;
#define ERROR_TEXT(name, code, text) case name: return text;

enum cudaError_t { CUDA_ERRORS(ERROR_VALUE) };
typedef cudaError_t cudaError;

const char* cudaGetErrorName(cudaError_t error) {
    switch (error) { CUDA_ERRORS(ERROR_NAME) }
    return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
    switch (error) { CUDA_ERRORS(ERROR_TEXT) }
    return "unrecognized error code";
}

cudaError_t cudaGetLastError() = CudaGetLastError;
cudaError_t cudaPeekAtLastError() = CudaPeekAtLastError;
cudaError_t __fail(cudaError_t error) = CudaFail;

// Streams and events

struct CUstream_st;
typedef CUstream_st* cudaStream_t;
struct CUevent_st { long time; };
typedef CUevent_st* cudaEvent_t;

cudaError_t cudaDeviceSynchronize() = CudaSynchronize;
cudaError_t cudaThreadSynchronize() = CudaSynchronize;
cudaError_t cudaDeviceReset() = CudaSynchronize;
cudaError_t cudaStreamSynchronize(cudaStream_t stream) = CudaSynchronize;
cudaError_t cudaStreamQuery(cudaStream_t stream) = CudaSynchronize;
cudaError_t cudaEventSynchronize(cudaEvent_t event) = CudaSynchronize;
cudaError_t cudaEventQuery(cudaEvent_t event) = CudaSynchronize;

cudaError_t cudaStreamCreate(cudaStream_t* stream) { *stream = cudaStreamPerThread; return cudaSuccess; }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) { return cudaStreamCreate(stream); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return cudaSuccess; }
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0) { return cudaSuccess; }

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) { *event = new CUevent_st{-1}; return cudaSuccess; }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) { return cudaEventCreate(event); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { delete event; return cudaSuccess; }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) { event->time = __nanoseconds(); return cudaSuccess; }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    if (start->time < 0 || end->time < 0) return __fail(cudaErrorInvalidResourceHandle);
    *milliseconds = (end->time - start->time) / 1e6;
    return cudaSuccess;
}

// Memory

enum cudaMemcpyKind {
    cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault
};

template <class T> cudaError_t cudaMalloc(T** pointer, size_t bytes) = CudaMalloc;
template <class T> cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = 1) = CudaMallocManaged;
template <class T> cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) = CudaMallocHost;
template <class T> cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) = CudaMallocHost;
cudaError_t cudaMalloc(void** pointer, size_t bytes) = CudaMalloc;
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags = 1) = CudaMallocManaged;
cudaError_t cudaMallocHost(void** pointer, size_t bytes, unsigned flags = 0) = CudaMallocHost;
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) = CudaMallocHost;
cudaError_t cudaFree(void* pointer) = CudaFree;
cudaError_t cudaFreeHost(void* pointer) = CudaFreeHost;
template <class T> cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) { return cudaMalloc(pointer, bytes); }
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) { return cudaFree(pointer); }

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) = CudaMemcpy;
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = 0) = CudaMemcpy;
cudaError_t cudaMemset(void* to, int byte, size_t bytes) = CudaMemset;
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream = 0) = CudaMemset;

template <class T> cudaError_t cudaHostGetDevicePointer(T** device, void* host, unsigned flags) {
    *device = (T*)host;
    return cudaSuccess;
}

template <class T> cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    *pitch = (width + 511) / 512 * 512;
    return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind kind) {
    if (width > to_pitch || width > from_pitch) return __fail(cudaErrorInvalidPitchValue);
    cudaError_t error = cudaSuccess;
    for (size_t row = 0; row < height && !error; row++) {
        error = cudaMemcpy((char*)to + row * to_pitch, (const char*)from + row * from_pitch, width, kind);
    }
    return error;
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
    cudaError_t error = cudaSuccess;
    for (size_t row = 0; row < height && !error; row++) error = cudaMemset((char*)to + row * pitch, byte, width);
    return error;
}

bool __is_symbol(const void* address) = CudaIsSymbol;

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return __is_symbol(&symbol) ? cudaMemcpy((char*)&symbol + offset, from, bytes, kind) : __fail(cudaErrorInvalidSymbol);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return __is_symbol(&symbol) ? cudaMemcpy(to, (char*)&symbol + offset, bytes, kind) : __fail(cudaErrorInvalidSymbol);
}

template <class T> cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
    if (!__is_symbol(&symbol)) return __fail(cudaErrorInvalidSymbol);
    *address = (void*)&symbol;
    return cudaSuccess;
}

// Hints, which change nothing that a program can see

enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy
};
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual };
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream = 0) { return cudaSuccess; }
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device) { return cudaSuccess; }
template <class Kernel> cudaError_t cudaFuncSetCacheConfig(Kernel kernel, cudaFuncCache preference) { return cudaSuccess; }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) { return cudaSuccess; }
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) { return cudaSuccess; }
cudaError_t cudaSetDeviceFlags(unsigned flags) { return cudaSuccess; }
cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }

// The device

struct cudaDeviceProp {
    char name[256] = "whichthread simulated GPU";
    size_t totalGlobalMem = 1UL << 32, totalConstMem = 65536, memPitch = 2147483647, textureAlignment = 512;
    size_t sharedMemPerBlock = 49152, sharedMemPerBlockOptin = 49152, sharedMemPerMultiprocessor = 65536;
    int major = 9, minor = 0, warpSize = 32, multiProcessorCount = 8;
    int maxThreadsPerBlock = 1024, maxThreadsPerMultiProcessor = 2048, maxBlocksPerMultiProcessor = 32;
    int maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {2147483647, 65535, 65535};
    int regsPerBlock = 65536, regsPerMultiprocessor = 65536, l2CacheSize = 1 << 22;
    int clockRate = 1000000, memoryClockRate = 1000000, memoryBusWidth = 256;
    int unifiedAddressing = 1, managedMemory = 1, concurrentManagedAccess = 1, canMapHostMemory = 1;
    int concurrentKernels = 0, deviceOverlap = 0, asyncEngineCount = 0, cooperativeLaunch = 0;
    int integrated = 0, ECCEnabled = 0, kernelExecTimeoutEnabled = 0, computeMode = 0, pciBusID = 0, pciDeviceID = 0;
};

#define DEVICE_ATTRIBUTES(ATTRIBUTE) \
    ATTRIBUTE(MaxThreadsPerBlock, maxThreadsPerBlock) \
    ATTRIBUTE(MaxBlockDimX, maxThreadsDim[0]) ATTRIBUTE(MaxBlockDimY, maxThreadsDim[1]) ATTRIBUTE(MaxBlockDimZ, maxThreadsDim[2]) \
    ATTRIBUTE(MaxGridDimX, maxGridSize[0]) ATTRIBUTE(MaxGridDimY, maxGridSize[1]) ATTRIBUTE(MaxGridDimZ, maxGridSize[2]) \
    ATTRIBUTE(MaxSharedMemoryPerBlock, sharedMemPerBlock) ATTRIBUTE(TotalConstantMemory, totalConstMem) \
    ATTRIBUTE(WarpSize, warpSize) ATTRIBUTE(MultiProcessorCount, multiProcessorCount) \
    ATTRIBUTE(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor) ATTRIBUTE(MaxRegistersPerBlock, regsPerBlock) \
    ATTRIBUTE(ClockRate, clockRate) ATTRIBUTE(MemoryClockRate, memoryClockRate) ATTRIBUTE(GlobalMemoryBusWidth, memoryBusWidth) \
    ATTRIBUTE(L2CacheSize, l2CacheSize) ATTRIBUTE(ManagedMemory, managedMemory) \
    ATTRIBUTE(ConcurrentManagedAccess, concurrentManagedAccess) \
    ATTRIBUTE(ComputeCapabilityMajor, major) ATTRIBUTE(ComputeCapabilityMinor, minor)
#define ATTRIBUTE_NAME(name, field) cudaDevAttr##name,
#define ATTRIBUTE_CASE(name, field) case cudaDevAttr##name: *value = properties.field; break;

enum cudaDeviceAttr { DEVICE_ATTRIBUTES(ATTRIBUTE_NAME) };

void __describe_device() = CudaDescribeDevice;

cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : __fail(cudaErrorInvalidDevice); }
cudaError_t cudaGetDevice(int* device) { *device = 0; return cudaSuccess; }
cudaError_t cudaGetDeviceCount(int* count) { __describe_device(); *count = 1; return cudaSuccess; }
cudaError_t cudaRuntimeGetVersion(int* version) { __describe_device(); *version = CUDART_VERSION; return cudaSuccess; }
cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    __describe_device();
    *properties = {};
    return cudaSetDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    cudaDeviceProp properties;
    switch (attribute) { DEVICE_ATTRIBUTES(ATTRIBUTE_CASE) }
    return cudaGetDeviceProperties(&properties, device);
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
    __describe_device();
    *available = *total = cudaDeviceProp().totalGlobalMem;
    return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int block_size, size_t shared_bytes) {
    __describe_device();
    cudaDeviceProp device;
    *blocks = min(device.maxBlocksPerMultiProcessor, device.maxThreadsPerMultiProcessor / max(32, (block_size + 31) / 32 * 32));
    if (shared_bytes) *blocks = min((size_t)*blocks, device.sharedMemPerMultiprocessor / shared_bytes);
    return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* block_size, Kernel kernel, size_t shared_bytes = 0, int most = 0) {
    *block_size = most > 0 && most < 1024 ? most : 1024;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, *block_size, shared_bytes);
    *blocks *= cudaDeviceProp().multiProcessorCount;
    return cudaSuccess;
}

