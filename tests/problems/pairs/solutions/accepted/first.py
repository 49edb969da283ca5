count, total = map(int, input().split())
numbers: list[int] = list(map(int, input().split()))
pairs = [(x, y) for y in range(count) for x in range(y) if numbers[x] + numbers[y] == total]
if pairs:
    x, y = min(pairs, key=lambda pair: pair[1] - pair[0])
    print("YES")
    print(x + 1, y + 1)
else:
    print("NO")
