#include <atomic>
#include <condition_variable>
#include <mutex>
#include <nestbox/jobs.hpp>
#include <system_error>
#include <thread>
#include <vector>

namespace nestbox {

class ThreadPool::Workers {
 public:
  using Job = std::function<void(std::size_t)>;

  explicit Workers(unsigned thread_count) {
    while (threads_.size() + 1 < thread_count && start_thread()) {
    }
  }

  ~Workers() {
    {
      const std::lock_guard lock(mutex_);
      is_closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void run(std::size_t count, const Job& job) {
    Batch batch{count, job};
    std::unique_lock lock(mutex_);
    if (batch_ == nullptr) {
      batch_ = &batch;
      posted_.notify_all();
    }
    work_on(batch, lock);
    finished_.wait(lock, [&] { return batch.worker_count == 0; });
    if (batch_ == &batch) batch_ = nullptr;
  }

 private:
  struct Batch {
    std::size_t count;
    const Job& job;
    std::atomic<std::size_t> next = 0;
    unsigned worker_count = 0;
  };

  bool start_thread() {
#ifdef __cpp_exceptions
    try {
      threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
      return false;
    }
#else
    threads_.emplace_back([this] { serve(); });
#endif
    return true;
  }

  void work_on(Batch& batch, std::unique_lock<std::mutex>& lock) noexcept {
    ++batch.worker_count;
    lock.unlock();
    for (std::size_t i = batch.next++; i < batch.count; i = batch.next++) batch.job(i);
    lock.lock();
    if (--batch.worker_count == 0) finished_.notify_all();
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      posted_.wait(
          lock, [&] { return is_closing_ || (batch_ != nullptr && batch_->next < batch_->count); });
      if (is_closing_) return;
      work_on(*batch_, lock);
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_, finished_;
  Batch* batch_ = nullptr;
  bool is_closing_ = false;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(unsigned thread_count)
    : workers_(std::make_unique<Workers>(thread_count != 0 ? thread_count
                                                           : std::thread::hardware_concurrency())) {
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  workers_->run(count, job);
}

}  // namespace nestbox
