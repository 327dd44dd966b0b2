#include "tests/tracker/heap.h"

#include <atomic>
#include <cstdlib>
#include <new>

#include <malloc.h>

#ifdef _WIN32
#define malloc_usable_size _msize
#endif

namespace {
std::atomic<long> allocations{0};
std::atomic<long> bytes{0};
}  // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  void* memory = std::malloc(size + 1);
  ++allocations;
  bytes += static_cast<long>(malloc_usable_size(memory));
  return memory;
}

void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept {
  bytes -= static_cast<long>(malloc_usable_size(memory));
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace vedette::test {

long allocations_so_far() { return allocations; }
long bytes_in_use() { return bytes; }

}  // namespace vedette::test
