const unsigned NOBODY = 0xffffffff;

// An array that host and device can both reach, in which nothing is claimed yet.
Claim *unclaimed(int n) {
    Claim *claims;
    CHECK(cudaMallocManaged(&claims, n * sizeof(Claim)));
    for (int i = 0; i < n; i++) {
        claims[i].writes = 0;
        claims[i].owner = NOBODY;
    }
    return claims;
}

// 1 if the element was not written as expected, and otherwise 0.
int differs(Claim element, unsigned writes, unsigned owner) {
    return element.writes != writes || element.owner != owner;
}
