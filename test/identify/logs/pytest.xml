<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="1" tests="5" time="0.198" timestamp="2026-12-26T07:29:06.133663+00:00" hostname="shop-1"><testcase classname="test_cart" name="test_rejects_when_timeout_exceeded" time="0.001" /><testcase classname="test_cart" name="test_sku[1]" time="0.001"><failure message="KeyError: 'sku'">n = 1

    @pytest.mark.parametrize("n",[1,2])
    def test_sku(n):
        basket = {}
&gt;       return basket["sku"]
               ^^^^^^^^^^^^^
E       KeyError: 'sku'

test_cart.py:6: KeyError</failure></testcase><testcase classname="test_cart" name="test_sku[2]" time="0.001"><failure message="KeyError: 'sku'">n = 2

    @pytest.mark.parametrize("n",[1,2])
    def test_sku(n):
        basket = {}
&gt;       return basket["sku"]
               ^^^^^^^^^^^^^
E       KeyError: 'sku'

test_cart.py:6: KeyError</failure></testcase><testcase classname="test_cart" name="test_total" time="0.001"><failure message="assert (1 + 1) == 3">&gt;   def test_total(): assert 1 + 1 == 3
                      ^^^^^^^^^^^^^^^^^
E   assert (1 + 1) == 3

test_cart.py:7: AssertionError</failure></testcase><testcase classname="test_cart" name="test_slow" time="0.000"><skipped type="pytest.skip" message="slow">/srv/shop/test_cart.py:8: slow</skipped></testcase></testsuite></testsuites>