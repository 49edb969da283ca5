// Checkers with testlib for the specs beside this file. The macro PATH or COVER picks one.
#include <algorithm>
#include <utility>
#include <vector>

#include "testlib.h"

using Edges = std::vector<std::pair<int, int>>;

// Reads a count, and so many different nodes.
std::vector<int> readNodes(InStream& stream, int n) {
    std::vector<int> nodes(stream.readInt(0, n));
    std::vector<bool> seen(n + 1);
    for (int& node : nodes) {
        node = stream.readInt(1, n);
        if (seen[node]) stream.quitf(_wa, "node %d comes twice", node);
        seen[node] = true;
    }
    return nodes;
}

#ifdef PATH
void prepare(Edges& edges) {
    for (auto& [u, v] : edges)
        if (u > v) std::swap(u, v);
    std::sort(edges.begin(), edges.end());
}

size_t readAnswer(InStream& stream, int n, const Edges& edges) {
    std::vector<int> path = readNodes(stream, n);
    if (path.empty() || path.front() != 1 || path.back() != n) stream.quitf(_wa, "wrong ends");
    for (size_t i = 1; i < path.size(); i++) {
        std::pair<int, int> edge = std::minmax(path[i - 1], path[i]);
        if (!std::binary_search(edges.begin(), edges.end(), edge)) stream.quitf(_wa, "no such edge");
    }
    return path.size();
}
#else
void prepare(Edges&) {}

size_t readAnswer(InStream& stream, int n, const Edges& edges) {
    std::vector<int> cover = readNodes(stream, n);
    std::vector<bool> picked(n + 1);
    for (int node : cover) picked[node] = true;
    for (auto [u, v] : edges)
        if (!picked[u] && !picked[v]) stream.quitf(_wa, "an edge is not covered");
    return cover.size();
}
#endif

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    int n = inf.readInt();
    Edges edges(inf.readInt());
    for (auto& [u, v] : edges) {
        u = inf.readInt();
        v = inf.readInt();
    }
    prepare(edges);
    size_t right = readAnswer(ans, n, edges);
    size_t found = readAnswer(ouf, n, edges);
    if (found > right) quitf(_wa, "too long");
    if (found < right) quitf(_fail, "better than the jury's");
    quitf(_ok, "right");
}
