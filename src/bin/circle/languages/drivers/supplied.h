// A bare function or program that does not compile alone gets the standard headers. Another compiler
// may have included them by chance, and LeetCode includes them all. This also stands in for
// <bits/stdc++.h>, which only GCC has.
#pragma once

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#ifdef CIRCLE_LEETCODE
using namespace std;
#endif

#ifdef CIRCLE_LIST_NODE
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int value = 0, ListNode* after = nullptr) : val(value), next(after) {}
};
#endif
#endif
