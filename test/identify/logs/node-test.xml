<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="rejects a timeout" time="0.005990" classname="test"/>
	<testcase name="prices" time="0.000369" classname="test" failure="discount 120 is over 100">
		<failure type="testCodeFailure" message="discount 120 is over 100">
[Error [ERR_TEST_FAILURE]: discount 120 is over 100] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: RangeError [Error]: discount 120 is over 100
      at TestContext.&lt;anonymous> (file:///srv/shop/cart.test.mjs:2:67)
      at Test.runInAsyncScope (node:async_hooks:206:9)
}
		</failure>
	</testcase>
	<!-- tests 2 -->
	<!-- suites 0 -->
	<!-- pass 1 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 691.706145 -->
</testsuites>
