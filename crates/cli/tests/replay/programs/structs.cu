// Structs with padding, `float3` at C's alignment, and a struct argument that holds a pointer.
struct Particle {
    float3 position;
    bool alive;
    short age;
    float speed;

    __device__ void advance(float time) { position.x += speed * time; }
};

struct Matrix {
    int width;
    float* elements;
};

__device__ float element(Matrix matrix, int row, int column) {
    return matrix.elements[row * matrix.width + column];
}

__global__ void step(Particle* particles, Matrix wind, float4* trail) {
    int i = threadIdx.x;
    particles[i].advance(0.5f);
    Particle particle = particles[i];
    particle.position.z = element(wind, i / 4, i % 4);
    particle.alive = ++particle.age < 0;
    particles[i] = particle;
    trail[i] = make_float4(particle.position.x, particle.position.y, particle.position.z, 1.0f);
}

int main() {
    Particle* particles;
    Matrix wind = {4, nullptr};
    float4* trail;
    cudaMallocManaged(&particles, 12 * sizeof(Particle));
    cudaMallocManaged(&wind.elements, 12 * sizeof(float));
    cudaMallocManaged(&trail, 12 * sizeof(float4));
    for (int i = 0; i < 12; i++) {
        particles[i] = {make_float3(i, 2 * i, 0), true, short(i - 6), 0.25f * i};
        wind.elements[i] = 100 - i;
    }
    step<<<1, 12>>>(particles, wind, trail);
}
