#pragma once

#include <system_error>

#include <pthread.h>

namespace vedette {

/// This thread's own T, which lasts until the thread ends. It stands in for `thread_local`, whose memory
/// MinGW frees before it runs the destructor.
template <typename T>
T& per_thread() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    const int error = pthread_key_create(&made, [](void* own) { delete static_cast<T*>(own); });
    if (error != 0) throw std::system_error(error, std::generic_category());
    return made;
  }();
  if (pthread_getspecific(key) == nullptr) pthread_setspecific(key, new T());
  return *static_cast<T*>(pthread_getspecific(key));
}

}  // namespace vedette
