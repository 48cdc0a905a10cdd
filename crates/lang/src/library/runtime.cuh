// The CUDA runtime. There is one simulated device. Where CUDA 12 and 13 differ, both forms are here.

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
    ERROR(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable") \
    ERROR(cudaErrorInvalidDeviceFunction, 98, "invalid device function") \
    ERROR(cudaErrorNoDevice, 100, "no CUDA-capable device is detected") \
    ERROR(cudaErrorInvalidDevice, 101, "invalid device ordinal") \
    ERROR(cudaErrorPeerAccessUnsupported, 217, "peer access is not supported between these two devices") \
    ERROR(cudaErrorInvalidResourceHandle, 400, "invalid resource handle") \
    ERROR(cudaErrorNotReady, 600, "device not ready") \
    ERROR(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered") \
    ERROR(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch") \
    ERROR(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated") \
    ERROR(cudaErrorAssert, 710, "device-side assert triggered") \
    ERROR(cudaErrorHostMemoryAlreadyRegistered, 712, "part or all of the requested memory range is already mapped") \
    ERROR(cudaErrorHostMemoryNotRegistered, 713, "pointer does not correspond to a registered memory region") \
    ERROR(cudaErrorMisalignedAddress, 716, "misaligned address") \
    ERROR(cudaErrorLaunchFailure, 719, "unspecified launch failure") \
    ERROR(cudaErrorNotSupported, 801, "operation not supported") \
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
cudaError_t __answer(cudaError_t error = cudaSuccess) = CudaAnswer;

// Streams and events

struct CUstream_st;
struct CUevent_st;
typedef CUstream_st* cudaStream_t;
typedef CUevent_st* cudaEvent_t;

cudaError_t cudaDeviceSynchronize() = CudaSynchronize;
cudaError_t cudaThreadSynchronize() = CudaSynchronize;
cudaError_t cudaDeviceReset() = CudaDeviceReset;
cudaError_t cudaThreadExit() = CudaDeviceReset;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) = CudaStreamCreate;
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) = CudaStreamCreate;
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) = CudaStreamDestroy;
cudaError_t cudaStreamSynchronize(cudaStream_t stream) = CudaStreamSynchronize;
cudaError_t cudaStreamQuery(cudaStream_t stream) = CudaStreamQuery;
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0) = CudaStreamWaitEvent;

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = -5;
    return __answer();
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) = CudaEventCreate;
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) = CudaEventCreate;
cudaError_t cudaEventDestroy(cudaEvent_t event) = CudaEventDestroy;
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) = CudaEventRecord;
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = 0, unsigned flags = 0) = CudaEventRecord;
cudaError_t cudaEventSynchronize(cudaEvent_t event) = CudaEventSynchronize;
cudaError_t cudaEventQuery(cudaEvent_t event) = CudaEventQuery;
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) = CudaEventElapsedTime;

typedef void (*cudaHostFn_t)(void* data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void* data);

cudaError_t __begin_callback(cudaStream_t stream, void* data) = CudaBeginCallback;
void __end_callback() = CudaEndCallback;

template <class Function> cudaError_t cudaLaunchHostFunc(cudaStream_t stream, Function function, void* data) {
    cudaError_t error = __begin_callback(stream, data);
    if (!error) function(data), __end_callback();
    return error;
}

template <class Function>
cudaError_t cudaStreamAddCallback(cudaStream_t stream, Function function, void* data, unsigned flags) {
    cudaError_t error = __begin_callback(stream, data);
    if (!error) function(stream, cudaSuccess, data), __end_callback();
    return error;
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
template <class T> cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) = CudaMallocAsync;
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) = CudaMallocAsync;
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) = CudaFreeAsync;
cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) = CudaHostRegister;
cudaError_t cudaHostUnregister(void* pointer) = CudaHostUnregister;

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) = CudaMemcpy;
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = 0) = CudaMemcpy;
cudaError_t cudaMemset(void* to, int byte, size_t bytes) = CudaMemset;
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream = 0) = CudaMemset;

enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
struct cudaPointerAttributes { cudaMemoryType type; int device; void* devicePointer; void* hostPointer; };

cudaMemoryType __memory_type(const void* pointer) = CudaMemoryType;

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    cudaMemoryType type = __memory_type(pointer);
    void* address = (void*)pointer;
    *attributes = {type, type ? 0 : -2, type ? address : nullptr, type == cudaMemoryTypeDevice ? nullptr : address};
    return __answer();
}

template <class T> cudaError_t cudaHostGetDevicePointer(T** device, void* host, unsigned flags) {
    if (!__memory_type(host)) return __answer(cudaErrorInvalidValue);
    *device = (T*)host;
    return __answer();
}

template <class T> cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    *pitch = (width + 511) / 512 * 512;
    return cudaMalloc(pointer, *pitch * height);
}

// Each of these has a plain form and an asynchronous one, which also takes a stream.
#define COPIES(Async, STREAM_PARAMETER, STREAM) \
    cudaError_t cudaMemcpy2D##Async(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind kind STREAM_PARAMETER()) { \
        if (width > to_pitch || width > from_pitch) return __answer(cudaErrorInvalidPitchValue); \
        cudaError_t error = cudaSuccess; \
        for (size_t row = 0; row < height && !error; row++) { \
            error = cudaMemcpy##Async((char*)to + row * to_pitch, (const char*)from + row * from_pitch, width, kind STREAM()); \
        } \
        return error; \
    } \
    cudaError_t cudaMemset2D##Async(void* to, size_t pitch, int byte, size_t width, size_t height STREAM_PARAMETER()) { \
        cudaError_t error = cudaSuccess; \
        for (size_t row = 0; row < height && !error; row++) error = cudaMemset##Async((char*)to + row * pitch, byte, width STREAM()); \
        return error; \
    } \
    template <class T> \
    cudaError_t cudaMemcpyToSymbol##Async(const T& symbol, const void* from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice STREAM_PARAMETER()) { \
        char* to = __find_symbol(symbol); \
        if (!to) return __answer(cudaErrorInvalidSymbol); \
        if (kind == cudaMemcpyDeviceToHost) return __answer(cudaErrorInvalidMemcpyDirection); \
        return cudaMemcpy##Async(to + offset, from, bytes, kind STREAM()); \
    } \
    template <class T> \
    cudaError_t cudaMemcpyFromSymbol##Async(void* to, const T& symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost STREAM_PARAMETER()) { \
        char* from = __find_symbol(symbol); \
        if (!from) return __answer(cudaErrorInvalidSymbol); \
        if (kind == cudaMemcpyHostToDevice) return __answer(cudaErrorInvalidMemcpyDirection); \
        return cudaMemcpy##Async(to, from + offset, bytes, kind STREAM()); \
    }
#define NOTHING()
#define THEN_STREAM_PARAMETER() , cudaStream_t stream = 0
#define THEN_STREAM() , stream

// A symbol is the variable itself or, as in C, its address as a `const void*`.
char* __symbol_address(const void* on_host) = CudaSymbolAddress;
char* __find_symbol(const void* address) { return __symbol_address(address); }
template <class T> char* __find_symbol(const T& symbol) { return __symbol_address(&symbol); }

COPIES(, NOTHING, NOTHING)
COPIES(Async, THEN_STREAM_PARAMETER, THEN_STREAM)

template <class T> cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
    char* found = __find_symbol(symbol);
    if (found) *address = found;
    return __answer(found ? cudaSuccess : cudaErrorInvalidSymbol);
}

template <class T> cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
    if (!__symbol_address(&symbol)) return __answer(cudaErrorInvalidSymbol);
    *bytes = sizeof(T);
    return __answer();
}

// Limits

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout };
enum cudaSharedCarveout { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1, cudaSharedmemCarveoutMaxShared = 100 };

size_t __limits[3] = {1024, 1 << 20, 8 << 20};
cudaError_t __set_stack_size(size_t bytes) = CudaSetStackSize;
cudaError_t __allow_shared(const void* kernel, int bytes) = CudaAllowShared;

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) { *value = __limits[limit]; return __answer(); }
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    __limits[limit] = value;
    return limit == cudaLimitStackSize ? __set_stack_size(value) : __answer();
}
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }

template <class Kernel> cudaError_t cudaFuncSetAttribute(Kernel kernel, cudaFuncAttribute attribute, int value) {
    return attribute == cudaFuncAttributeMaxDynamicSharedMemorySize ? __allow_shared((const void*)kernel, value) : __answer();
}

// Hints, which change nothing that a program can see

enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost, cudaMemLocationTypeHostNuma,
    cudaMemLocationTypeHostNumaCurrent
};
struct cudaMemLocation { cudaMemLocationType type; int id; };
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual };
enum cudaSharedMemConfig { cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte };
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited, cudaComputeModeExclusiveProcess };

#define HINT(name, ...) cudaError_t name(__VA_ARGS__) { return __answer(); }
#define MANAGED_HINT(name, ...) cudaError_t name(__VA_ARGS__) { return __answer(__memory_type(pointer) == cudaMemoryTypeDevice ? cudaErrorInvalidValue : cudaSuccess); }
MANAGED_HINT(cudaMemPrefetchAsync, const void* pointer, size_t bytes, int device, cudaStream_t stream = 0)
MANAGED_HINT(cudaMemPrefetchAsync, const void* pointer, size_t bytes, cudaMemLocation where, unsigned flags, cudaStream_t stream = 0)
MANAGED_HINT(cudaMemPrefetchAsync_v2, const void* pointer, size_t bytes, cudaMemLocation where, unsigned flags, cudaStream_t stream = 0)
MANAGED_HINT(cudaMemAdvise, const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device)
MANAGED_HINT(cudaMemAdvise, const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation where)
MANAGED_HINT(cudaMemAdvise_v2, const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation where)
HINT(cudaStreamAttachMemAsync, cudaStream_t stream, void* pointer, size_t bytes = 0, unsigned flags = cudaMemAttachSingle)
template <class Kernel> HINT(cudaFuncSetCacheConfig, Kernel kernel, cudaFuncCache preference)
HINT(cudaDeviceSetCacheConfig, cudaFuncCache preference)
HINT(cudaThreadSetCacheConfig, cudaFuncCache preference)
HINT(cudaDeviceSetSharedMemConfig, cudaSharedMemConfig banks)
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) { *banks = cudaSharedMemBankSizeFourByte; return cudaSuccess; }
HINT(cudaSetDeviceFlags, unsigned flags)
HINT(cudaProfilerStart)
HINT(cudaProfilerStop)
int nvtxRangePushA(const char* name) { return -2; }
int nvtxRangePush(const char* name) { return -2; }
int nvtxRangePop() { return -2; }
void nvtxMarkA(const char* name) {}

// The device

struct cudaDeviceProp {
    char name[256] = "whichthread simulated GPU";
    size_t totalGlobalMem = 1UL << 32, totalConstMem = 65536, memPitch = 2147483647, textureAlignment = 512;
    size_t sharedMemPerBlock = 49152, sharedMemPerBlockOptin = 232448, sharedMemPerMultiprocessor = 233472;
    int major = 9, minor = 0, warpSize = 32, multiProcessorCount = 8;
    int maxThreadsPerBlock = 1024, maxThreadsPerMultiProcessor = 2048, maxBlocksPerMultiProcessor = 32;
    int maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {2147483647, 65535, 65535};
    int regsPerBlock = 65536, regsPerMultiprocessor = 65536, l2CacheSize = 1 << 22;
    int clockRate = 1000000, memoryClockRate = 1000000, memoryBusWidth = 256;
    int unifiedAddressing = 1, managedMemory = 1, concurrentManagedAccess = 1, canMapHostMemory = 1;
    int concurrentKernels = 1, deviceOverlap = 1, asyncEngineCount = 2, streamPrioritiesSupported = 1, memoryPoolsSupported = 1, cooperativeLaunch = 0;
    int integrated = 0, ECCEnabled = 0, kernelExecTimeoutEnabled = 0, computeMode = 0, pciBusID = 0, pciDeviceID = 0, pciDomainID = 0;
    int tccDriver = 0, isMultiGpuBoard = 0, multiGpuBoardGroupID = 0, computePreemptionSupported = 1, hostNativeAtomicSupported = 0;
    int pageableMemoryAccess = 0, pageableMemoryAccessUsesHostPageTables = 0, directManagedMemAccessFromHost = 0, hostRegisterSupported = 1;
    int globalL1CacheSupported = 1, localL1CacheSupported = 1, persistingL2CacheMaxSize = 0, accessPolicyMaxWindowSize = 0;
    int maxTexture1D = 131072, maxTexture2D[2] = {131072, 65536}, maxTexture3D[3] = {16384, 16384, 16384};
    int maxTexture1DLayered[2] = {32768, 2048}, maxTexture2DLayered[3] = {32768, 32768, 2048};
    size_t texturePitchAlignment = 32, surfaceAlignment = 512, reservedSharedMemPerBlock = 1024;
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
    ATTRIBUTE(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin) ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor) \
    ATTRIBUTE(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor) ATTRIBUTE(MaxRegistersPerMultiprocessor, regsPerMultiprocessor) \
    ATTRIBUTE(GpuOverlap, deviceOverlap) ATTRIBUTE(ConcurrentKernels, concurrentKernels) ATTRIBUTE(AsyncEngineCount, asyncEngineCount) \
    ATTRIBUTE(KernelExecTimeout, kernelExecTimeoutEnabled) ATTRIBUTE(ComputeMode, computeMode) ATTRIBUTE(CooperativeLaunch, cooperativeLaunch) \
    ATTRIBUTE(CanMapHostMemory, canMapHostMemory) ATTRIBUTE(UnifiedAddressing, unifiedAddressing) ATTRIBUTE(MemoryPoolsSupported, memoryPoolsSupported) \
    ATTRIBUTE(Integrated, integrated) ATTRIBUTE(EccEnabled, ECCEnabled) ATTRIBUTE(MaxPitch, memPitch) ATTRIBUTE(TextureAlignment, textureAlignment) \
    ATTRIBUTE(PciBusId, pciBusID) ATTRIBUTE(PciDeviceId, pciDeviceID) ATTRIBUTE(PageableMemoryAccess, pageableMemoryAccess) \
    ATTRIBUTE(ComputeCapabilityMajor, major) ATTRIBUTE(ComputeCapabilityMinor, minor)
#define ATTRIBUTE_NAME(name, field) cudaDevAttr##name,
#define ATTRIBUTE_CASE(name, field) case cudaDevAttr##name: *value = properties.field; break;

enum cudaDeviceAttr { DEVICE_ATTRIBUTES(ATTRIBUTE_NAME) };

void __describe_device() = CudaDescribeDevice;

cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : __answer(cudaErrorInvalidDevice); }
cudaError_t cudaGetDevice(int* device) { *device = 0; return cudaSuccess; }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) { return cudaGetDevice(device); }
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) { *can = 0; return cudaSetDevice(device | peer); }
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) { return __answer(peer ? cudaErrorInvalidDevice : cudaErrorPeerAccessUnsupported); }
cudaError_t cudaDeviceDisablePeerAccess(int peer) { return __answer(cudaErrorInvalidDevice); }
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
    return to_device || from_device ? __answer(cudaErrorInvalidDevice) : cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice);
}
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
    return __answer();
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

