double at(global const double* grid, int x, int y, int n) { return grid[y * n + x]; }

kernel void relax(global const double* in, global double* out, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x > 0 && x < n - 1 && y > 0 && y < n - 1) {
        double across = at(in, x - 1, y, n) + at(in, x + 1, y, n);
        out[y * n + x] = (across + at(in, x, y - 1, n) + at(in, x, y + 1, n)) / 4;
    }
}
