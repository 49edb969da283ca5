count, total = map(int, input().split())
numbers: list[int] = list(map(int, input().split()))
pairs = [(x, y) for y in range(count) for x in range(y) if numbers[x] + numbers[y] == total]
if pairs:
    x, y = max(pairs, key=lambda pair: (pair[0] - pair[1], pair[0]))
    print("YES", y + 1, x + 1)
else:
    print("NO")
